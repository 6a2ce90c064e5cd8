"""The tests run on the installed wheel. test_installed.sh names their files."""

import os
from pathlib import Path

import pytest
import termweave


@pytest.fixture(scope="session")
def folder():
    return Path(os.environ["TEST_MODEL"])


@pytest.fixture(scope="session")
def data():
    return Path(os.environ["TEST_DATA"])


@pytest.fixture(scope="session")
def model(folder):
    """It takes one sentence at a time, so that a progress callback knows how far a call has come."""
    with termweave.Model(folder, device="cpu", threads=1, batch_size=1) as model:
        yield model
