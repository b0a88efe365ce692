#!/usr/bin/env python3
"""Measure what 20 verdicts teach: those that the queue asks for, against 20 random questions.

    review_gain.py SHARED HARVEST TASK...

Gold gives the answers, and a question that it cannot answer is skipped. A pattern gets the majority of its labelled facts.
The gain is that in F1 after the next harvest, without the subjects that got a verdict of their own. There are three:

    review    answers and score both come from all labelled pages
    strict    the same, also without the subjects whose labels decided a pattern
    held-out  answers come from half of the labelled pages, and the score from the other half, both ways round
"""

import csv
import importlib
import io
import json
import random
import statistics
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

ANSWERS, RANDOM_TRIES = 20, 5

shared, binary = Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve()
sys.path.insert(0, str(shared / "bin"))
sys.dont_write_bytecode = True
scorer = importlib.import_module("score_tables")
csv.field_size_limit(1 << 24)


class Review:
    """One draw of seeds, harvested, with a reviewer who knows the gold."""

    def __init__(self, task, seeds, folder):
        self.task, self.seeds, self.folder = task, seeds, folder
        Path(folder, "seeds.yaml").write_text(scorer.seed_file(task, seeds), encoding="utf-8")
        self.harvest("run", *scorer.corpus_paths(task, shared / "data"))
        self.before = self.evidence()
        self.first = self.queue()
        self.candidates, self.resting = self.evidence("--min-confidence", "0"), defaultdict(list)
        for fact in (q["fact"] for q in self.first if "fact" in q and q["resting"]):
            self.resting[fact["evidence"][0]["pattern"]].append((fact["subject"], fact["object"]))
        self.match_unused([q["pattern"]["wording"] for q in self.first if q.get("prospect")])

    def know(self, answering, scoring):
        """Takes the answers from the labels of one task, and the score from those of another."""
        self.scoring, self.truth, by_pair = scoring, {}, defaultdict(list)
        for row in self.candidates:
            if scorer.in_scope(answering, row):
                by_pair[row["subject"], row["object"]].append(row)
        for pair, own in by_pair.items():
            if (score := scorer.score(answering, self.seeds, own)).right or score.wrong:
                self.truth[pair] = bool(score.right)

    def match_unused(self, wordings):
        """The examples that the page shows are seldom labelled, so a trial harvest finds some that are."""
        had = {(row["subject"], row["object"]) for row in self.before}
        for wording in wordings:
            self.harvest("verdict", "trust", "--", wording)
        self.harvest("run")
        rows = [r for r in self.evidence() if r["pattern"] in wordings and (r["subject"], r["object"]) not in had]
        self.candidates += rows
        for row in rows:
            self.resting[row["pattern"]].append((row["subject"], row["object"]))
        self.undo(len(wordings))

    def undo(self, verdicts):
        for _ in range(verdicts):
            self.harvest("verdict", "undo")
        self.harvest("run")

    def harvest(self, *args):
        return subprocess.run([binary, *args], cwd=self.folder, capture_output=True, encoding="utf-8", check=True).stdout

    def evidence(self, *args):
        return list(csv.DictReader(io.StringIO(self.harvest("export", "--evidence", *args), newline="")))

    def queue(self):
        return json.loads(self.harvest("verdict", "queue", "--limit", "0", "--json"))

    def answer(self, question):
        """The verdict and the facts that it rests on, or None."""
        fact = question.get("fact")
        pairs = [(fact["subject"], fact["object"])] if fact else self.resting[question["pattern"]["wording"]]
        judged = [pair for pair in dict.fromkeys(pairs) if pair in self.truth]
        lead = sum(1 if self.truth[pair] else -1 for pair in judged)
        if lead == 0:
            return None
        if fact:
            return ["accept" if lead > 0 else "reject", "--new", "--", fact["id"], fact["object"]], judged
        return ["trust" if lead > 0 else "ban", "--", question["pattern"]["wording"]], judged

    def gain(self, next_answer):
        """The gain and the strict gain. The store is then as it was."""
        reviewed, seen = [], []
        for _ in range(ANSWERS):
            verdict, judged = next_answer()
            self.harvest("verdict", *verdict)
            seen += judged
            reviewed += judged if verdict[0] in ("accept", "reject") else []
        self.harvest("run")
        after = self.evidence()
        self.undo(ANSWERS)
        return [self.f1(after, left_out) - self.f1(self.before, left_out) for left_out in (reviewed, seen)]

    def f1(self, rows, left_out):
        return scorer.score(self.scoring, self.seeds + left_out, rows).f1

    def by_queue(self):
        return self.gain(lambda: next(filter(None, map(self.answer, self.queue()))))

    def by_chance(self, seed):
        answers = list(filter(None, map(self.answer, self.first)))
        return self.gain(random.Random(seed).sample(answers, ANSWERS).pop)


def half(task, which):
    urls = sorted(task["scope"])[which::2]
    return task | {"scope": {url: task["scope"][url] for url in urls}, "gold": [f for f in task["gold"] if f["url"] in urls]}


for name in sys.argv[3:]:
    task, gains = scorer.load_task(shared / "data", name), defaultdict(list)
    halves = half(task, 0), half(task, 1)
    with tempfile.TemporaryDirectory() as folder:
        for seeds in task["draws"]:
            review = Review(task, seeds, folder)
            for measures, labels in (["review", "strict"], (task, task)), (["held-out"], halves), (["held-out"], halves[::-1]):
                review.know(*labels)
                tries = [("queue", review.by_queue()), *(("random", review.by_chance(seed)) for seed in range(RANDOM_TRIES))]
                print(" ", measures[0], *(f"{arm} {gain[0]:+.3f}" for arm, gain in tries), file=sys.stderr, flush=True)
                for arm, found in tries:
                    for measure, gain in zip(measures, found):
                        gains[measure, arm].append(gain)
    for measure in "review", "strict", "held-out":
        print(f"{name} {measure:<8}", *(f" {arm} {statistics.fmean(gains[measure, arm]):+.3f}" for arm in ("queue", "random")), flush=True)
