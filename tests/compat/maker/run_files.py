"""Plays solo runs on the released server, and notes what it answers."""
import base64
import os

from scripted_player import Json, Player


async def start_run(player: Player, **slot: str) -> str:
    """Gives the run's id."""
    await player.say(openRun={"slot": slot})
    state = await player.hear("runState")
    await player.say(startRun={
        "commitment": state["nextCommitment"],
        "entropy": base64.b64encode(os.urandom(16)).decode()})
    player.last.pop("runEnded", None)
    return str((await player.hear("runState"))["run"]["run"]["id"])


async def try_run_move(player: Player) -> None:
    """The server may reject it, as when it changes nothing."""
    player.move_id += 1
    await player.say(runMove={"id": player.move_id,
                              "direction": next(player.directions)})
    await player.hear("runDelta", "runMoveRejected")


async def play_run_out(player: Player, **slot: str) -> str:
    """Gives the run's id."""
    run = await start_run(player, **slot)
    while "runEnded" not in player.last:
        await try_run_move(player)
    return run


async def finish_runs(player: Player, rival: Player) -> dict[str, str]:
    """Gives the ids of a run, and of the rival's race against its ghost."""
    locked = await play_run_out(player, board="3x4")
    return {"locked": locked,
            "ghost": await play_run_out(rival, ghostId=locked)}


async def leave_run_open(player: Player) -> Json:
    """Its first moves are saved in its log, and its last are only in the
    journal for as long as the server does not save it again."""
    run = await start_run(player, board="4x4")
    for _ in range(8):
        await try_run_move(player)
    await player.say(closeRun={})
    await player.say(openRun={"slot": {"board": "4x4"}})
    await player.hear("runState")
    for _ in range(8):
        await try_run_move(player)
    return {"id": run, "token": player.token,
            "lastDelta": player.last["runDelta"]}
