"""The outside of every web page that is written to a file."""

from html import escape

SELF_CONTAINED = "default-src 'none'; style-src 'unsafe-inline'"  # no other file, no script, no network


def document(title: str, head: str, body: str, policy: str = SELF_CONTAINED) -> str:
    """`title` is plain text, and `head` and `body` are markup. `policy` says what a browser may load."""
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<title>{escape(title)}</title>
{head}
</head>
<body>
{body}
</body>
</html>
"""
