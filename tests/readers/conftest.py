from neural.conftest import service  # noqa: F401
