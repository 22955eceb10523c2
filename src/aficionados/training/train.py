"""Tuning the weights of an encoder, which `aficionados train` does by default."""

import hashlib
from pathlib import Path

import numpy as np

from aficionados.plumbing.errors import AficionadosError, require
from aficionados.plumbing.files import sha256
from aficionados.plumbing.progress import notice, progress

require("torch", "baselines")

import torch  # noqa: E402

from aficionados.training import ELTEC  # noqa: E402
from aficionados.training.casts import Cast, training_casts  # noqa: E402
from aficionados.training.encoder import Learner  # noqa: E402
from aficionados.training.loss import draw, matching_loss  # noqa: E402
from aficionados.training.run import (  # noqa: E402
    check_folders,
    command_line,
    development_score,
    find_encoder,
    open_encoder,
    save_encoder,
)
from aficionados.training.saved import TrainingState  # noqa: E402
from aficionados.training.settings import Tuning  # noqa: E402

SAVE_EVERY = 25  # steps, which is the most that a stopped run loses


def train_encoder(
    model: str,
    output: str | Path,
    settings: Tuning | None = None,
    *,
    data: str | Path = ELTEC,
    development: str | Path = ELTEC,
    revision: str | None = None,
    device: str = "auto",
) -> dict[int, float]:
    """Tune an encoder's weights to recognise characters, and save its best checkpoint.

    Training runs in float32. The same call resumes a stopped run.

    Args:
        model: A Hugging Face encoder's name or folder.
        output: A new folder for the trained model, which `hf:` then loads.
        settings: The steps, learning rate and other settings. The default is `Tuning()`.
        data: The dataset of novels to learn from: ELTeC, or your own annotated books.
        development: The ELTeC dataset, whose development split chooses the checkpoint.
        revision: The revision of the model to start from.
        device: `auto`, `cpu`, `cuda`, `cuda:N` or `mps`.

    Returns:
        The centred MRR on the development split at each step that was checked, from step 0.

    Raises:
        AficionadosError: `data` holds a test novel, `output` is not empty, or the model cannot
            be trained.
    """
    settings, name = settings or Tuning(), str(model).removeprefix("hf:")
    output, data, development = Path(output), Path(data), Path(development)
    claimed = check_folders(output, development)
    casts = training_casts(data)
    torch.manual_seed(settings.seed)  # for any weights that the checkpoint lacks
    opened = open_encoder(find_encoder(name, revision, settings.pooling), device)
    learner = Learner(opened, settings)
    flags = {"revision": opened.revision, "output": output, "data": data}
    command = command_line(name, flags | settings.model_dump())
    books = hashlib.sha256(str(list(map(sha256, sorted(data.glob("data/*"))))).encode())
    path = output.resolve().with_name(f"{output.resolve().name}.unfinished.pt")
    state = TrainingState.resume(path, f"{command} {books.hexdigest()}")

    _learn(learner, casts, settings, development, state, path)
    learner.network.load_state_dict(state.best, strict=False)
    step = max(state.scores, key=state.scores.__getitem__)
    record = {"format": 1, "command": command, "step": step, "development": state.scores}
    save_encoder(opened, claimed, record | settings.model_dump())
    path.unlink()
    return state.scores


def _learn(
    learner: Learner,
    casts: list[Cast],
    settings: Tuning,
    development: Path,
    state: TrainingState,
    path: Path,
) -> None:
    weights, steps = learner.weights(), settings.steps
    optimiser = torch.optim.AdamW(weights.values())
    if state.scores:
        notice(f"Resuming after step {state.step}.")
        learner.network.load_state_dict(state.weights, strict=False)
        optimiser.load_state_dict(state.optimiser)

    def check_and_save(step: int) -> None:
        if step % settings.check_every == 0 or step == steps:
            score = development_score(learner.embed, development)
            notice(f"Step {step}: centred MRR {score:.3f} on the development split.")
            if score > max(state.scores.values(), default=0):
                state.best = {name: each.detach().clone() for name, each in weights.items()}
            state.scores[step] = score
        if step % SAVE_EVERY == 0 or step in state.scores:
            state.step, state.weights, state.optimiser = step, weights, optimiser.state_dict()
            state.save(path)

    if not state.scores:
        check_and_save(0)
    for step in progress(range(state.step + 1, steps + 1), "Training", unit="step"):
        # Seeded by the step, so that a resumed run goes as an unbroken one does.
        random = np.random.RandomState([settings.seed, step])
        torch.manual_seed(random.randint(2**31))
        share = min(10 * step / steps, (steps - step + 1) / (0.9 * steps), 1)
        optimiser.param_groups[0]["lr"] = settings.rate * share
        loss = matching_loss(learner.vectors, draw(casts, settings, random), settings.temperature)
        if not loss.isfinite():
            raise AficionadosError(f"The loss is not finite at step {step}. Lower the rate.")
        optimiser.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(weights.values(), 1.0)
        optimiser.step()
        check_and_save(step)
