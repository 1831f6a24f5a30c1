"""Builds the package that pyproject.toml describes, in a scratch folder.

setuptools would use build/lib and pack all that it finds there, such as files that have since been
deleted, or the executor's libcudart.so after `cmake -B build`.
"""

import tempfile

from setuptools import setup

with tempfile.TemporaryDirectory() as scratch:
    setup(options={"build": {"build_base": scratch}})
