"""Small random Hugging Face models, with tokenizers learnt from invented text."""

import random

import torch
import transformers
from tokenizers import (
    AddedToken,
    Tokenizer,
    decoders,
    models,
    normalizers,
    pre_tokenizers,
    processors,
    trainers,
)

from aficionados import MASK, Context

WORDS = "the a miller ferry lantern orchard quietly mended sold under and , . Odile café".split()
LIMIT = 48
WIDTH = 32
SHAPE = {"hidden_size": WIDTH, "num_hidden_layers": 3, "num_attention_heads": 4}
# Far above the usual scale, so that attention is uneven and a fault in it shows.
ENCODER = SHAPE | {"intermediate_size": 48, "initializer_range": 0.2}
DECODER = ENCODER | {"max_position_embeddings": LIMIT, "num_key_value_heads": 4}


def invent_contexts(count, seed=0, longest=18):
    """Contexts of many lengths, alternately masked and not."""
    rng = random.Random(seed)
    contexts = []
    for index in range(count):
        masked = index % 2 == 0
        before = "".join(word + " " for word in rng.choices(WORDS, k=rng.randrange(longest // 2)))
        span = MASK if masked else " ".join(rng.choices(WORDS, k=rng.randint(1, 3)))
        after = "".join(" " + word for word in rng.choices(WORDS, k=rng.randrange(longest // 2)))
        contexts.append(Context(before + span + after, len(before), len(before + span), masked))
    return contexts


def tokenizer(style):
    special = {
        "wordpiece": {"cls": "[CLS]", "pad": "[PAD]", "sep": "[SEP]", "unk": "[UNK]", "mask": MASK},
        "bytes": {"cls": "<s>", "pad": "<pad>", "sep": "</s>", "mask": "<mask>"},
        "causal": {"bos": "<|endoftext|>", "pad": "<pad>"},
        "t5": {"pad": "<pad>", "eos": "</s>"},
    }[style]
    tokens = [
        AddedToken(token, lstrip=token == "<mask>", special=True, normalized=False)
        for token in [*special.values(), *["<extra_id_0>"] * (style == "t5")]
    ]
    if style == "wordpiece":
        pieces = [*special.values(), *"abcdefghijklmnopqrstuvwxyz[]", "mask", "orch", "##ard"]
        pieces += [word.lower() for word in WORDS if word not in ("orchard", "a")] + ["cafe"]
        backend = Tokenizer(models.WordPiece({piece: i for i, piece in enumerate(pieces)}))
        backend.normalizer = normalizers.BertNormalizer()
        backend.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    else:
        backend = Tokenizer(models.BPE())
        backend.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
        backend.decoder = decoders.ByteLevel()
        trainer = trainers.BpeTrainer(
            special_tokens=tokens,
            initial_alphabet=pre_tokenizers.ByteLevel.alphabet(),
            show_progress=False,
        )
        backend.train_from_iterator([*WORDS, " ".join(WORDS * 2)], trainer)
    template = [special.get("cls"), "$A", special.get("sep", special.get("eos"))]
    backend.post_processor = processors.TemplateProcessing(
        single=[part for part in template if part],
        special_tokens=[(token, backend.token_to_id(token)) for token in special.values()],
    )
    return transformers.TokenizersBackend(
        tokenizer_object=backend,
        **{f"{role}_token": token for role, token in zip(special, tokens, strict=False)},
    )


def save_model(kind, folder, head="", **changes):
    style, config = {
        "bert": ("wordpiece", ENCODER | {"max_position_embeddings": LIMIT}),
        "electra": ("wordpiece", ENCODER | {"max_position_embeddings": LIMIT}),
        "roberta": ("bytes", ENCODER | {"max_position_embeddings": LIMIT + 2}),
        "modernbert": (
            "bytes",
            ENCODER
            | {"max_position_embeddings": LIMIT, "local_attention": 8, "attention_bias": True}
            | {"global_attn_every_n_layers": 3, "pad_token_id": 1},
        ),
        "gpt2": ("causal", SHAPE | {"max_position_embeddings": LIMIT}),
        "llama": ("causal", DECODER),
        "gemma3_text": ("causal", DECODER | {"head_dim": 8}),
        "gemma3": ("causal", {}),
        "lfm2": ("causal", DECODER | {"layer_types": ["conv", "full_attention", "conv"]}),
        "qwen3_5_text": (
            "causal",
            DECODER
            | {"layer_types": ["linear_attention", "full_attention", "linear_attention"]}
            | {"head_dim": 8, "linear_key_head_dim": 8, "linear_value_head_dim": 8}
            | {"linear_num_key_heads": 2, "linear_num_value_heads": 2},
        ),
        "mamba": ("causal", {"hidden_size": WIDTH, "num_hidden_layers": 2, "state_size": 4}),
        "t5": (
            "t5",
            SHAPE | {"d_ff": 48, "d_kv": 8, "num_decoder_layers": 1, "decoder_start_token_id": 0},
        ),
    }[kind]
    words = tokenizer(style)
    config = config | {"vocab_size": len(words)} | changes
    if kind == "gemma3":  # which nests its text network's config beside that of an image encoder
        images = ENCODER | {"image_size": 8, "patch_size": 4}
        text = DECODER | {"head_dim": 8} | config
        config = {"text_config": text, "vision_config": images, "mm_tokens_per_image": 4}
    torch.manual_seed(0)
    auto_class = getattr(transformers, f"AutoModelFor{head}" if head else "AutoModel")
    model = auto_class.from_config(transformers.AutoConfig.for_model(kind, **config))
    # Biases start at zero and norms at one, where leaving them out would change nothing.
    with torch.no_grad():
        for weights in model.parameters():
            weights += 0.1 * torch.randn_like(weights)
    model.save_pretrained(folder)
    words.save_pretrained(folder)
    return folder


def masked(before, after):
    return Context(before + MASK + after, len(before), len(before + MASK), True)


def sentence_encoder(folder, *after, pooling="mean", include_prompt=True, **options):
    """A SentenceTransformer on a saved model."""
    from sentence_transformers import SentenceTransformer
    from sentence_transformers.sentence_transformer.modules import Pooling, Transformer

    modules = [Transformer(str(folder)), Pooling(WIDTH, pooling, include_prompt), *after]
    return SentenceTransformer(modules=modules, device="cpu", **options)


def save_encoder(model, folder):
    model.save(str(folder), create_model_card=False)
    return folder
