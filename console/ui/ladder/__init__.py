"""The Ladder screen: boards, results and challenges."""
