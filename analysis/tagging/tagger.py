"""A model applied to a batch's words."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from analysis.tagging.choosing import Choice, choose, oov_flags, posteriors
from analysis.tagging.cnn import places
from analysis.tagging.given import preference
from analysis.tagging.interface import Parse
from analysis.tagging.model import MAX_CONFIDENCE, Model
from analysis.tagging.russian_codes import RULE_CONFIDENCE, ContextCodes
from analysis.text.markup import Indices, Markup, StringTable
from analysis.text.tagset import Code, Upos


class Tagger:
    def __init__(self, model: Model, forms: Sequence[str], spellings: Sequence[str], strings: StringTable) -> None:
        """Look up the words, and add their lemmas and features to `strings`."""
        self.model, self.scorer = model, model.scorer(forms, spellings)
        table = self.table = self.scorer.table
        self._lemma = strings.add_all(table.lemmas)
        self._feats = strings.add_all(tag.feats for _grammar, tag in table.choices)
        self._code = np.array([grammar.code for grammar, _tag in table.choices], np.int8)
        self._upos = np.array([tag.upos for _grammar, tag in table.choices], np.uint8)
        self._is_word = (
            self._upos[table.candidate_choice[table.first_candidate[table.first_analysis[:-1]]]] != Upos.PUNCT
        )
        self._outcome = self._lemma[table.candidate_analysis] * np.int64(256) + self._code[table.candidate_choice]
        self.oov_flags = oov_flags(table)
        self._rules = ContextCodes(table) if model.language == "ru" else None

    def choose(self, words: NDArray[Any], breaks: NDArray[np.uint8], given: Markup | None = None) -> Choice:
        wanted = None if given is None else preference(given, self.table, self._code, self._upos)
        return choose(self.scorer, words, places(self._is_word[words], breaks), self._outcome, wanted)

    def columns(self, words: NDArray[Any], breaks: NDArray[np.uint8], given: Markup | None = None) -> dict[str, Any]:
        """The lemma, features, code, universal tag and confidence of a text's tokens."""
        table, is_word = self.table, self._is_word[words]
        candidate, probability = self.choose(words, breaks, given)
        analysis, choice = table.candidate_analysis[candidate], table.candidate_choice[candidate]
        code = self._code[choice]
        confidence = np.where(is_word, self.model.calibrated(probability, self.oov_flags[analysis]), MAX_CONFIDENCE)
        if self._rules:
            ruled = self._rules.apply(code, words, choice, breaks)
            confidence[ruled] = np.minimum(confidence[ruled], RULE_CONFIDENCE)
        lemma, feats, upos = self._lemma[analysis], self._feats[choice], self._upos[choice]
        return {"lemma": lemma, "feats": feats, "code": code, "upos": upos, "confidence": confidence}

    def parses(self, words: Indices, breaks: NDArray[np.uint8], token: int) -> list[Parse]:
        """One parse for each lemma and code that a token can have, the tagger's own choice first."""
        table, chosen = self.table, self.columns(words, breaks)
        candidates, own, _shared = posteriors(self.scorer, words, places(self._is_word[words], breaks))
        mine = np.flatnonzero(candidates.token == token)
        parses: dict[tuple[str, int], Parse] = {}
        for place in mine[np.argsort(-own[mine], kind="stable")].tolist():
            row = candidates.rows[place]
            grammar, tag = table.choices[table.candidate_choice[row]]
            lemma = table.lemmas[table.candidate_analysis[row]]
            parse = parses.setdefault((lemma, grammar.code), Parse(lemma, grammar.code, tag.upos, tag.feats, 0.0))
            parses[lemma, grammar.code] = parse._replace(probability=parse.probability + float(own[place]))
        ranked = sorted(parses.values(), key=lambda parse: -parse.probability)
        lemma = table.lemmas[int(np.argmax(self._lemma == chosen["lemma"][token]))]
        code, confidence = Code(chosen["code"][token]), float(chosen["confidence"][token])
        best = parses.get((lemma, code)) or next(parse for parse in ranked if parse.lemma == lemma)
        others = [parse for parse in ranked if (parse.lemma, parse.code) != (lemma, code)]
        # The others share what the calibrated confidence leaves.
        scale = min((1 - confidence) / max(sum(parse.probability for parse in others), 1e-9), 1)
        return [
            best._replace(code=code, probability=confidence),
            *(parse._replace(probability=parse.probability * scale) for parse in others),
        ]
