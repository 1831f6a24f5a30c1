import pytest
from bot_programs import FILES
from scratch_suite import ScratchSuite, script


@pytest.fixture(scope="session")
def built(tmp_path_factory: pytest.TempPathFactory) -> ScratchSuite:
    """A tree of one clang variant. Each run adds the GPU that it was shown to the file `gpus`."""
    folder = tmp_path_factory.mktemp("bots")
    spy = script(folder / "spy", f'echo "$CUDA_VISIBLE_DEVICES" >> "{folder}/gpus"; exec "$@"')
    scratch = ScratchSuite(
        folder,
        TIEBREAK_COMPILERS="clang",
        TEST_SUITE_RUN_UNDER=f'"{spy}"',
        CMAKE_CUDA_COMPILER_LAUNCHER="env",
    )
    for name, text in FILES.items():
        scratch.write(name, text)
    scratch.configure()
    scratch.build()
    return scratch
