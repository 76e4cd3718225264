import json

import pytest

from console.errors import Refusal
from console.flexmatch.validation import check, load
from console.paths import resource
from tests.support import case, outside


@pytest.mark.parametrize("sample", case("flexmatch/invalid.json"), ids=lambda sample: sample["name"])
def test_an_invalid_rule_set_is_refused_at_its_path(sample):
    text = json.dumps(sample["ruleset"], indent=1)
    assert [fault.path for fault in check(text).faults] == [sample["path"]]
    with pytest.raises(Refusal, match="line"):
        load(text)


def test_the_files_of_aws_load_as_published():
    files = sorted(outside("aws-rulesets").glob("*.json"))
    assert len(files) == 15
    for file in files:
        assert check(file.read_text(encoding="utf-8")).faults == ()


@pytest.mark.parametrize("file", sorted(resource("rulesets").rglob("*.json")), ids=lambda file: file.stem)
def test_shipped_rule_sets_are_clean(file):
    checked = check(file.read_text(encoding="utf-8"))
    assert checked.faults + checked.warnings == ()
