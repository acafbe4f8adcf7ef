"""Byte-level language models that are built in a moment, with the chat templates that spoil training."""

from itertools import pairwise

import torch
from tokenizers import Tokenizer, decoders, models, pre_tokenizers, processors
from transformers import LlamaConfig, LlamaForCausalLM, PreTrainedTokenizerFast

GUESS = "Perhaps \\boxed{12}."
ROLES = ["<you>", "<bot>"]


def template(end="<eos>", opener="", drops_thinking=False):
    text = "m.content.split('</think>')[-1]" if drops_thinking else "m.content"
    reply = "<bot>{{ " + text + " }}" + end
    return (
        "<bos>{% for m in messages %}{% if m.role == 'assistant' %}" + reply + "{% else %}<you>{{ m.content }}"
        "{% endif %}{% endfor %}{% if add_generation_prompt %}<bot>" + opener + "{% endif %}"
    )


def tokenizer(chat_template=None, special=(), plain=(), adds_start=True):
    alphabet = sorted(pre_tokenizers.ByteLevel.alphabet())
    core = Tokenizer(models.BPE({letter: token for token, letter in enumerate(alphabet)}, []))
    core.pre_tokenizer, core.decoder = pre_tokenizers.ByteLevel(add_prefix_space=False), decoders.ByteLevel()
    core.add_special_tokens(["<bos>", "<eos>", "<pad>", *special])
    core.add_tokens(list(plain))
    if adds_start:
        start = ("<bos>", core.token_to_id("<bos>"))
        core.post_processor = processors.TemplateProcessing(single="<bos> $A", special_tokens=[start])
    made = PreTrainedTokenizerFast(tokenizer_object=core, bos_token="<bos>", eos_token="<eos>", pad_token="<pad>")
    made.chat_template = chat_template
    return made


def save_model(folder, words, chain=()):
    """After each token of `chain` the model writes the next, with certainty. With none, its weights are random."""
    torch.manual_seed(0)
    sizes = {"hidden_size": 16, "intermediate_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2}
    tokens = {f"{name}_token_id": getattr(words, f"{name}_token_id") for name in ["bos", "eos", "pad"]}
    model = LlamaForCausalLM(LlamaConfig(vocab_size=len(words), tie_word_embeddings=False, **sizes, **tokens))
    if chain:
        [layer] = model.model.layers
        steps = pairwise(words.encode(token, add_special_tokens=False)[0] for token in chain)
        with torch.no_grad():
            for linear in [layer.self_attn.o_proj, layer.mlp.down_proj, model.lm_head]:
                linear.weight.zero_()
            for axis, (token, following) in enumerate(steps):
                model.model.embed_tokens.weight[token] = torch.eye(16)[axis]
                model.lm_head.weight[following, axis] = 10
    model.save_pretrained(folder)
    words.save_pretrained(folder)


THINK = ["<think>", "</think>"]
MODELS = {
    "drops-thinking": (tokenizer(template(opener="<think>", drops_thinking=True), ROLES, THINK), []),
    "base-with-bos": (tokenizer(), []),
    "opens-thinking": (
        tokenizer(template(opener="<think>"), ROLES, [*THINK, GUESS, " Hmm."]),
        ["<think>", GUESS, " Hmm.", " Hmm."],
    ),
    "closes-thinking": (
        tokenizer(template(opener="<think>"), ROLES, [*THINK, GUESS, " Hmm."]),
        ["<think>", " Hmm.", "</think>", GUESS, "<eos>"],
    ),
    "special-thinking": (
        tokenizer(template(), [*ROLES, "[THINK]", "[/THINK]"], [GUESS, " I cannot finish."]),
        ["<bot>", "[THINK]", GUESS, "[/THINK]", " I cannot finish.", "<eos>"],
    ),
    # As in Qwen2.5's base models, only the template knows the token that ends a turn.
    "base-with-chatml": (
        tokenizer(template(end="<turn>\n"), [*ROLES, "<turn>"], [GUESS]),
        ["<bot>", GUESS, "<turn>", "z", "z"],
    ),
}
