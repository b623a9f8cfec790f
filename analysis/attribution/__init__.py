"""Who wrote this text, and did a second hand touch it?"""

METHODS: dict[str, str] = {
    "style": "style.method:STYLE",
    "tree": "tree.method:TREE",
    "leads": "leads:LEADS_METHOD",
    "comparison": "comparison:COMPARISON",
    "cosine-delta": "delta.method:COSINE_DELTA",
    "burrows-delta": "delta.method:BURROWS_DELTA",
    "eder-delta": "delta.method:EDER_DELTA",
    "imposters": "delta.imposters:IMPOSTERS",
    "lambdag": "lambdag.method:LAMBDAG",
    "transformer": "transformer:TRANSFORMER",
    "corpus-map": "delta.corpus_map:CORPUS_MAP",
    "votes": "tree.uploaded:UPLOADED_VOTES",
}
