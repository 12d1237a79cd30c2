"""Solve a file of keyed crosswords, and report the scores, the calibration and the time.

python -m benchmarks.crossword_accuracy $DATA/tot/crosswords-paper20.json --dictionary system
"""

import argparse
import time
from statistics import fmean

from surefoot import Model, solve
from surefoot.domains.crossword import Crossword
from surefoot.domains.crossword.display import SURE
from surefoot.lab.crossword_recording import CrosswordRecording


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("puzzles", nargs="+")
    parser.add_argument("--dictionary", action="append", default=[])
    parser.add_argument("--recording", help="the paper's crossword-proposals.json, as the guide")
    parser.add_argument("--model")
    parser.add_argument("--base-url")
    parser.add_argument("--first", type=int, help="only this many puzzles")
    args = parser.parse_args()
    guide = None
    if args.recording:
        guide = CrosswordRecording(args.recording)
    elif args.model:
        guide = Model(args.model, base_url=args.base_url, call_timeout=900)

    scores, entries, seconds, stats = [], [], [], []
    flags = Crossword.Flags(dictionary=args.dictionary)
    for entry in list(Crossword._read_inputs(args.puzzles, flags))[: args.first]:
        problem = entry.problem
        if not isinstance(problem, Crossword) or entry.key is None:
            raise SystemExit(f"{entry.id} is not a crossword with a key: {problem}")
        problem._prepare_shared()
        started = time.process_time()
        result = solve(problem, guide, timeout=3600)
        seconds.append(time.process_time() - started)
        stats.append(result.stats)
        scores.append(problem._score_by_key(result.answer, entry.key))
        key, slots = "".join(entry.key), problem.grid.named
        entries += [
            (found["confidence"], found["word"] == slots[found["slot"]].read(key))
            for found in result.details["entries"]
        ]

    letters, words = (fmean(score[name] for score in scores) for name in ("letters", "words"))
    games = sum(score["games"] for score in scores)
    print(f"letters {letters:.1%}, words {words:.1%}, games {games:.0f} of {len(scores)}")
    for low, high in ((SURE, 1.1), (0.5, SURE), (0, 0.5)):
        if band := [right for confidence, right in entries if low <= confidence < high]:
            share = len(band) / len(entries)
            print(f"confidence from {low}: {share:.1%} of entries, {fmean(band):.1%} of them right")
    print(f"{fmean(seconds):.2f} CPU seconds a puzzle")
    if guide:
        proposed, rejected = sum(s.proposed for s in stats), sum(s.rejected for s in stats)
        most = max(s.requests for s in stats)
        print(f"at most {most} calls a puzzle; {rejected} of {proposed} proposals rejected")


if __name__ == "__main__":
    main()
