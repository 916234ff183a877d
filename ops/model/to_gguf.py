"""Downloads a SmolLM2 instruction model and writes it as GGUF: to_gguf.py NAME FILE."""

import json
import sys
from pathlib import Path

import gguf
import ml_dtypes  # noqa: F401 (teaches NumPy bfloat16)
import numpy
from huggingface_hub import hf_hub_download
from safetensors import safe_open


def interleaved(weights: numpy.ndarray, heads: int) -> numpy.ndarray:
    """llama.cpp rotates neighbouring pairs, where Transformers rotates halves."""
    return weights.reshape(heads, 2, -1, weights.shape[1]).swapaxes(1, 2).reshape(weights.shape)


def convert(name: str, target: str) -> None:
    config = json.loads(Path(hf_hub_download(name, "config.json")).read_text())
    tokenizer = json.loads(Path(hf_hub_download(name, "tokenizer.json")).read_text())
    layers, heads, kv_heads = (config[f"num_{key}"] for key in ("hidden_layers", "attention_heads", "key_value_heads"))

    out = gguf.GGUFWriter(target, "llama")
    out.add_block_count(layers)
    out.add_head_count(heads)
    out.add_head_count_kv(kv_heads)
    out.add_context_length(config["max_position_embeddings"])
    out.add_embedding_length(config["hidden_size"])
    out.add_feed_forward_length(config["intermediate_size"])
    out.add_layer_norm_rms_eps(config["rms_norm_eps"])
    out.add_rope_freq_base(config["rope_theta"])

    vocabulary = tokenizer["model"]["vocab"]
    special = {token["content"] for token in tokenizer["added_tokens"]}
    tokens = sorted(vocabulary, key=vocabulary.get)
    out.add_tokenizer_model("gpt2")
    out.add_tokenizer_pre("smollm")
    out.add_token_list(tokens)
    out.add_token_types([gguf.TokenType.CONTROL if token in special else gguf.TokenType.NORMAL for token in tokens])
    out.add_token_merges(tokenizer["model"]["merges"])
    out.add_bos_token_id(config["bos_token_id"])
    out.add_eos_token_id(config["eos_token_id"])
    out.add_add_bos_token(False)

    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, layers)
    with safe_open(hf_hub_download(name, "model.safetensors"), "numpy") as stored:
        for key in stored.keys():
            weights = stored.get_tensor(key).astype(numpy.float32)
            if "q_proj" in key or "k_proj" in key:
                weights = interleaved(weights, heads if "q_proj" in key else kv_heads)
            renamed = names.get_name(key, try_suffixes=(".weight",))
            if weights.ndim == 1:
                out.add_tensor(renamed, weights)
            else:
                out.add_tensor(renamed, gguf.quantize(weights, gguf.GGMLQuantizationType.Q8_0), raw_dtype=gguf.GGMLQuantizationType.Q8_0)

    out.write_header_to_file()
    out.write_kv_data_to_file()
    out.write_tensors_to_file()
    out.close()


if __name__ == "__main__":
    convert(*sys.argv[1:])
