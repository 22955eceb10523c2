# What the page says of the reference models. `ours` marks a method that this project designed.
# `kind` is given where a row's tasks do not show it.
centred-profile: {about: "Words, frames, gender and topic that set a character apart", ours: true}
event-cues: {about: "Corpus counts, WordNet and the rest of the sentence", ours: true, kind: pair-scorer}
count: {about: "Weighted counts of the words near a mention"}
word2vec: {about: "The mean Word2Vec vector of nearby words"}
nonce2vec: {about: "A new word's vector, learnt from its few sentences"}
skipgram: {about: "A phrase's mean skip-gram vector, as in the dissertation", kind: embedding}
cbow: {about: "A phrase's mean CBOW vector, as in the dissertation", kind: embedding}
elmo: {about: "ELMo's state at the mention"}
bert-base: {about: "BERT base's last state at the mention or phrase"}
bert-base-whitened: {about: "BERT base, whitened over the contexts of a whole cast"}
bert-base-projected: {about: "BERT base, with a projection learnt on other novels", ours: true}
bert-base-joined: {about: "Projected BERT base, whitened and joined to centred-profile", ours: true}
bert-minilm-blend: {about: "BERT base, MiniLM and rare words, blended by training on line-ups", ours: true}
bert-large: {about: "BERT large's last state at the mention or phrase"}
modernbert-base: {about: "ModernBERT base's last state at the mention or phrase"}
roberta-base: {about: "RoBERTa base's layer 11, at the mention and over the sentence"}
e5-small-v2: {about: "The sentence encoder e5-small-v2, at the mention and over the sentence"}
all-mpnet-base-v2: {about: "The sentence encoder all-mpnet-base-v2, at the mention"}
smollm2-135m: {about: "The decoder SmolLM2-135M's layer 29, at the sentence's last token"}
minilm: {about: "The sentence encoder all-MiniLM-L6-v2"}
minilm-whitened: {about: "MiniLM, whitened over the contexts of a whole cast"}
lapata-lascarides: {about: "Lapata and Lascarides's model of corpus counts", kind: pair-scorer}
masked-lm: {about: "How likely BERT base finds the missing verb", kind: pair-scorer}
causal-lm: {about: "How likely GPT-2 finds the verb and its object", kind: pair-scorer}
cross-encoder: {about: "A search reranker that reads two texts together", kind: pair-scorer}
surface-cues: {about: "Sees only pronouns, punctuation and other shallow cues"}
random: {about: "Random vectors"}
context-count: {about: "Sees only how many sentences a character has"}
names-only: {about: "Sees only the other people's names"}
absent-name: {about: "Sees only which name is missing from the sentences"}
verb-frequency: {about: "Always prefers the commoner verb"}
target-blind: {about: "Sees only the candidate's verb"}
noun-only: {about: "Sees only the noun and the verb, and no sentence"}
most-mentioned: {about: "Always picks the most mentioned characters"}
chance: {about: "What guessing scores"}
