"""Dividing requests into calls, and making several calls at once."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextvars import copy_context
from typing import TypeVar

from aficionados.plumbing.progress import notice

Input = TypeVar("Input")
Output = TypeVar("Output")


def fill_calls(
    families: Iterable[list[Input]], size: Callable[[Input], int], room: Callable[[], int]
) -> Iterator[list[Input]]:
    """Yield calls that each hold at most one request of any family.

    Args:
        families: Requests, in order. The earliest families are used up first.
        size: How much room a request takes. One that is too large gets a call to itself.
        room: The room in a call. It is asked before each, since a server may lower it.
    """
    waiting = deque(families)
    while waiting:
        left, taken = room(), list[list[Input]]()
        while waiting and (not taken or size(waiting[0][0]) <= left):
            taken.append(waiting.popleft())
            left -= size(taken[-1][0])
        yield [family[0] for family in taken]
        waiting.extendleft(family[1:] for family in reversed(taken) if family[1:])


def as_answered(
    function: Callable[[list[Input]], Output], calls: Iterator[list[Input]], threads: int
) -> Iterator[tuple[list[Input], Output]]:
    """Make the calls, up to `threads` at once, and yield each with its answer as it ends.

    After a failure or Ctrl-C no new call is made. Those under way are still yielded, since they
    may have been paid for, and then the error is raised.
    """
    if threads == 1:
        yield from ((call, function(call)) for call in calls)
        return
    running: dict[Future[Output], list[Input]] = {}
    failure: BaseException | None = None
    with ThreadPoolExecutor(threads) as pool:
        while True:
            while not failure and len(running) < threads and (call := next(calls, None)):
                running[pool.submit(copy_context().run, function, call)] = call
            if not running:
                break
            try:
                finished = wait(running, return_when=FIRST_COMPLETED).done
            except KeyboardInterrupt as interrupt:
                notice("Waiting for the requests that were sent, so as to keep their answers.")
                failure, finished = interrupt, wait(running).done
            for future in finished:
                call = running.pop(future)
                if error := future.exception():
                    failure = failure or error
                else:
                    yield call, future.result()
    if failure:
        raise failure
