import pytest


@pytest.fixture(scope="session")
def make_forum(make_writers):
    def make(accounts, seed=0, posts=12, words=80):
        """An account's name is its writer's, with an optional -suffix."""
        writers = make_writers(seed, difference=0.7)
        rows = [
            {"author": account, "text": writers.text(account.split("-")[0], words)}
            for _ in range(posts)
            for account in accounts
        ]
        return writers, rows

    return make


@pytest.fixture(scope="session")
def people():
    return [f"user{letter}" for letter in "abcdefghijklmnopqrst"]


@pytest.fixture(scope="session")
def forum(make_forum, people):
    return make_forum([*people, "usera-again", "userb-again", "userb-third"])[1]
