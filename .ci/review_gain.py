#!/usr/bin/env python3
"""Measure what 20 verdicts teach: those that the queue asks for, against 20 random questions.

    review_gain.py SHARED HARVEST TASK...

Gold gives the answers, and a question that it cannot answer is skipped. A pattern gets the majority of its labelled facts.
The gain is that in F1 after the next harvest, without the subjects that got a verdict of their own. The strict gain also
leaves out those whose labels decided a pattern.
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
        self.truth, self.resting = {}, defaultdict(list)
        self.judge(self.evidence("--min-confidence", "0"))
        for fact in (q["fact"] for q in self.first if "fact" in q and q["resting"]):
            self.resting[fact["evidence"][0]["pattern"]].append((fact["subject"], fact["object"]))
        self.match_unused([q["pattern"]["wording"] for q in self.first if q.get("prospect")])

    def judge(self, rows):
        by_pair = defaultdict(list)
        for row in rows:
            if scorer.in_scope(self.task, row):
                by_pair[row["subject"], row["object"]].append(row)
        for pair, own in by_pair.items():
            if (score := scorer.score(self.task, self.seeds, own)).right or score.wrong:
                self.truth.setdefault(pair, bool(score.right))

    def match_unused(self, wordings):
        """The examples that the page shows are seldom labelled, so a trial harvest finds some that are."""
        had = {(row["subject"], row["object"]) for row in self.before}
        for wording in wordings:
            self.harvest("verdict", "trust", "--", wording)
        self.harvest("run")
        rows = [r for r in self.evidence() if r["pattern"] in wordings and (r["subject"], r["object"]) not in had]
        self.judge(rows)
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
        return scorer.score(self.task, self.seeds + left_out, rows).f1

    def by_queue(self):
        return self.gain(lambda: next(filter(None, map(self.answer, self.queue()))))

    def by_chance(self, seed):
        answers = list(filter(None, map(self.answer, self.first)))
        return self.gain(random.Random(seed).sample(answers, ANSWERS).pop)


for name in sys.argv[3:]:
    task, queue, chance = scorer.load_task(shared / "data", name), [], []
    with tempfile.TemporaryDirectory() as folder:
        for seeds in task["draws"]:
            review = Review(task, seeds, folder)
            queue.append(review.by_queue())
            chance += [review.by_chance(seed) for seed in range(RANDOM_TRIES)]
            print(f"  queue {queue[-1][0]:+.3f}  random", *(f"{g[0]:+.3f}" for g in chance[-RANDOM_TRIES:]), file=sys.stderr, flush=True)
    for at, measure in enumerate(("review", "strict")):
        asked, drawn = (statistics.fmean(gains[at] for gains in tries) for tries in (queue, chance))
        print(f"{measure}-{name}  queue {asked:.3f}  random {drawn:.3f}  lead {asked - drawn:.3f}", flush=True)
