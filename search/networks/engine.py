"""Run graphs with OpenVINO, keeping each converted graph in the machine's cache."""

from collections.abc import Callable
from queue import Empty, SimpleQueue

import openvino as ov

from search.vision.arrays import Floats, Pixels

CORE = ov.Core()


class Network:
    """A compiled graph that any number of threads may call.

    An urgent network spreads each call over every core. Any other gives each call one core, which gets
    more done when there is a caller for every core.
    """

    def __init__(self, graph: ov.Model, urgent: bool) -> None:
        cores = CORE.get_property("CPU", "RANGE_FOR_STREAMS")[1]
        sharing = {"PERFORMANCE_HINT": "LATENCY"} if urgent else {"NUM_STREAMS": cores}
        self._compiled = CORE.compile_model(graph, "CPU", {**sharing, "ENABLE_CPU_PINNING": False})
        self._idle: SimpleQueue[ov.InferRequest] = SimpleQueue()

    def __call__(self, *inputs: Floats | Pixels) -> list[Floats]:
        try:
            request = self._idle.get_nowait()
        except Empty:
            request = self._compiled.create_infer_request()
        outputs = list(request.infer(inputs).to_tuple())
        self._idle.put(request)
        return outputs


def load(name: str, build: Callable[[], ov.Model], urgent: bool) -> Network:
    return Network(build(), urgent)
