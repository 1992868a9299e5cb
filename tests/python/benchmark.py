"""Measures tilebout.learning in CPU time, on one thread."""

import statistics
import time

import numpy as np

from tilebout.learning import Batch

GAMES = 4096
STEPS = 2000
ROUNDS = 5


def moves_a_second(seed: int) -> float:
    """Random legal moves with their spawns, and a new game after each lock.
    Choosing the moves is the learner's work, and is not timed."""
    rng = np.random.default_rng(seed)
    batch = Batch(GAMES, seed=seed)
    seconds = 0.0
    for _ in range(STEPS):
        ways = (batch.legal * (1 + rng.random((GAMES, 4)))).argmax(axis=1)
        began = time.thread_time()
        _, locked = batch.step(ways)
        batch.reset(locked)
        seconds += time.thread_time() - began
    return GAMES * STEPS / seconds


if __name__ == "__main__":
    rates = [moves_a_second(seed) / 1e6 for seed in range(ROUNDS)]
    print(f"{statistics.median(rates):.1f} million moves a second "
          f"({min(rates):.1f} to {max(rates):.1f} in {ROUNDS} rounds)")
