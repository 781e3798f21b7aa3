"""One seed of every experiment and condition."""

import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from random import Random

import numpy as np

from whichone.studies.pointing import baselines, generators
from whichone.studies.pointing.findings import OBJECT_ATTRIBUTE, OBJECT_ONLY, USUAL_SIZE, Findings, Result, Sample
from whichone.studies.pointing.generators import Pool
from whichone.studies.pointing.listeners import Counting, Listener, Pipeline, PoP
from whichone.studies.pointing.material import FEWEST_NAMES_TO_SPLIT, Material, Pools
from whichone.studies.pointing.sequences import DETERMINER_WORDS, KINDS, Responses, Sequences
from whichone.studies.pointing.settings import Setting
from whichone.studies.pointing.similarity import Inputs, Similarity, Words
from whichone.studies.pointing.statistics import statistics
from whichone.studies.pointing.training import Trained, train

LARGER_SCENES = (10, 20)
Parts = tuple[Sequences, Sequences, Sequences]


@dataclass(frozen=True)
class Run:
    material: Material
    setting: Setting
    sequences: int
    seed: int
    findings: Findings

    def all(self, overlap: bool) -> None:
        material = self.material
        unseen = material.unseen_pictures(self._random("pictures"))
        conditions = {"standard": unseen, **({"overlap": (material.pool,) * 3} if overlap else {})}
        for condition, pools in conditions.items():
            self._object_only(condition, pools)
            if material.attributes is not None:
                self._object_attribute(condition, pools)
        if len(material.names) >= FEWEST_NAMES_TO_SPLIT:
            self._object_only("unseen-names", material.unseen_names(self._random("names")))
        self._determiners(unseen)

    def _object_only(self, condition: str, pools: Pools) -> None:
        parts = self._generate(OBJECT_ONLY, condition, generators.object_only, pools)
        models = self._paper_models(self._inputs(pools), parts)
        answers = self._answer_object_only(models, parts[0], parts[2])
        self._record(OBJECT_ONLY, condition, USUAL_SIZE, parts[2], answers, models)
        if condition != "standard":
            return
        self._compare_with_cnn(parts[2], answers)
        for size in LARGER_SCENES:  # the listeners are those that were trained and tuned on 2 to 5 objects
            seen, test = (
                generators.object_only(pools[part], len(parts[part]), self._random(size, part), (size, size))
                for part in (1, 2)
            )
            self._record(OBJECT_ONLY, condition, str(size), test, self._answer_object_only(models, seen, test), models)

    def _answer_object_only(
        self, models: Mapping[str, Trained], seen: Sequences, test: Sequences
    ) -> dict[str, Responses]:
        by_labels = baselines.cnn(test, self.material.cnn_labels, self.material.name_fits_class)
        return {**_answers(models, test), "CNN": by_labels, **baselines.guesses(seen, test, self._generator())}

    def _compare_with_cnn(self, test: Sequences, answers: Mapping[str, Responses]) -> None:
        is_known = np.asarray(self.material.name_fits_class.any(1))
        if (rows := is_known[test.query]).any():
            for model in ("CNN", "PoP", "Counting"):
                self.findings.note("known", model, "total", test[rows].accuracies(answers[model][rows])["total"])

    def _object_attribute(self, condition: str, pools: Pools) -> None:
        attributes = self.material.attributes
        assert attributes is not None
        generate = partial(generators.object_attribute, attributes=attributes)
        parts = seen, _, test = self._generate(OBJECT_ATTRIBUTE, condition, generate, pools)
        inputs = self._inputs(pools, with_verbs=True)
        models = self._paper_models(inputs, parts)
        shuffled = replace(inputs, pictures=self._generator().permutation(inputs.pictures))
        models["ImgShuffle"] = self._train("ImgShuffle", self._like(models["PoP"], shuffled, "frozen"), parts)
        answers = _answers(models, test) | baselines.guesses(seen, test, self._generator())
        answers["AttrRandom"] = baselines.attr_random(test, self._generator())
        self._record(OBJECT_ATTRIBUTE, condition, USUAL_SIZE, test, answers, models)
        if condition == "standard":
            is_missing = test.kinds == KINDS.index("missing")
            sharing = test.attributes == test.query_attribute[:, None]
            for model in ("PoP", "TRPoP", "Pipeline", "Counting"):
                pointed = answers[model][is_missing]
                self.findings.note("missed", model, "missed", pointed.any(1).sum())
                self.findings.note("missed", model, "sharing", (pointed & sharing[is_missing]).any(1).sum())

    def _determiners(self, pools: Pools) -> None:
        parts = self._generate(OBJECT_ONLY, "determiners", generators.with_determiners, pools)
        inputs, test = self._inputs(pools), parts[2]
        models = self._both_pops(inputs, parts, quantifying=True)
        models["Counting"] = self._counting(inputs, parts)
        answers = _answers(models, test)
        self._record(OBJECT_ONLY, "determiners", USUAL_SIZE, test, answers, models)
        for number in np.unique(test.determiner):
            for model in ("PoP", "Counting"):
                right = test.are_right(answers[model])[test.determiner == number]
                self.findings.note("determiners", model, DETERMINER_WORDS[number], 100 * right.mean())

    def _paper_models(self, inputs: Inputs, parts: Parts) -> dict[str, Trained]:
        models = self._both_pops(inputs, parts)
        like_pop = partial(self._like, models["PoP"], inputs)
        return models | {
            "TRPoP": self._train("TRPoP", like_pop("one-hot"), parts, self.setting.tabula_rasa_epochs),
            "PoP-TunedWords": self._train("PoP-TunedWords", like_pop("tuned"), parts),
            "Pipeline": self._train("Pipeline", Pipeline(Similarity(inputs, self.setting)), parts),
            "Counting": self._counting(inputs, parts),
        }

    def _counting(self, inputs: Inputs, parts: Parts) -> Trained:
        counting = Counting(Similarity(inputs, self.setting), heard=np.unique(parts[0].query))
        return self._train("Counting", counting, parts)

    def _both_pops(self, inputs: Inputs, parts: Parts, quantifying: bool = False) -> dict[str, Trained]:
        """Both placements of the sigmoid, and as "PoP" the one that is better on validation."""
        similarity = Similarity(inputs, self.setting)
        pops = {
            "PoP-SigmoidOnSensors": PoP(similarity, "sensors", quantifying),
            "PoP-SigmoidOnScore": PoP(similarity, "score", quantifying),
        }
        models = {name: self._train(name, pop, parts) for name, pop in pops.items()}
        return {"PoP": max(models.values(), key=lambda model: model.validation), **models}

    def _like(self, pop: Trained, inputs: Inputs, words: Words) -> PoP:
        assert isinstance(pop.listener, PoP)
        return replace(pop.listener, similarity=Similarity(inputs, self.setting, words))

    def _train(self, name: str, listener: Listener, parts: Parts, epochs: int | None = None) -> Trained:
        seen, validation, _ = parts
        return train(name, listener, seen, validation, self.setting, epochs or self.setting.epochs, self._generator())

    def _generate(
        self, experiment: str, condition: str, generate: Callable[[Pool, int, Random], Sequences], pools: Pools
    ) -> Parts:
        print(f"Seed {self.seed}: {experiment}, {condition}", file=sys.stderr)
        counts = self.sequences, self.sequences // 8, self.sequences // 4
        seen, validation, test = (
            generate(pools[part], counts[part], self._random(experiment, condition, part)) for part in range(3)
        )
        if (title := f"{experiment}, {condition}") not in self.findings.statistics:
            self.findings.statistics[title] = statistics(seen, validation, test)
        return seen, validation, test

    def _record(
        self,
        experiment: str,
        condition: str,
        objects: str,
        test: Sequences,
        answers: Mapping[str, Responses],
        models: Mapping[str, Trained],
    ) -> None:
        findings = self.findings
        for name, answer in answers.items():
            total, pointing, missing, multiple = test.accuracies(answer).values()
            epochs = models[name].epochs if name in models else None
            findings.results.append(
                Result(experiment, name, condition, objects, self.seed, total, pointing, missing, multiple, epochs)
            )
        if (condition, objects) == ("standard", USUAL_SIZE):
            findings.samples.setdefault(experiment, Sample(test, answers))
            findings.curves.setdefault(experiment, {name: model.curve for name, model in models.items()})
            pipeline = models["Pipeline"].listener
            assert isinstance(pipeline, Pipeline)
            findings.note("thresholds", experiment, "best", pipeline.least_best)
            findings.note("thresholds", experiment, "lead", pipeline.least_lead)

    def _inputs(self, pools: Pools, with_verbs: bool = False) -> Inputs:
        return self.material.inputs(pools[0], self.setting.components, with_verbs)

    def _random(self, *purpose: object) -> Random:
        """A stream of its own for each purpose, so that an option changes only the rows that it is about."""
        return Random(repr((self.seed, *purpose)))

    def _generator(self) -> np.random.Generator:
        return np.random.default_rng(self.seed)


def _answers(models: Mapping[str, Trained], test: Sequences) -> dict[str, Responses]:
    return {name: model.respond(test) for name, model in models.items()}
