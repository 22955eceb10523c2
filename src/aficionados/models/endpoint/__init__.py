"""Any embeddings endpoint that speaks OpenAI's protocol."""

from aficionados.plumbing.errors import require

require("openai", "api")

from aficionados.models.endpoint.model import Endpoint  # noqa: E402

__all__ = ["Endpoint"]
