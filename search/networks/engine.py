"""Run graphs with OpenVINO, in the arithmetic that suits this processor."""

from pathlib import Path
from queue import Empty, SimpleQueue

import numpy as np
import openvino as ov
import openvino.opset13 as op

from search.vision.arrays import Floats, Pixels

CORE = ov.Core()


def has_fast_int8() -> bool:
    """Tell whether the processor has VNNI. Without it int8 is no faster than float32, and can overflow."""
    description = Path("/proc/cpuinfo")
    return description.exists() and "_vnni" in description.read_text()


class Network:
    """A compiled graph that any number of threads may call.

    An urgent network spreads each call over every core. Any other gives each call one core, which gets
    more done when there is a caller for every core.
    """

    def __init__(self, graph: ov.Model, urgent: bool) -> None:
        cores = CORE.get_property("CPU", "RANGE_FOR_STREAMS")[1]
        has_bfloat16 = "BF16" in CORE.get_property("CPU", "OPTIMIZATION_CAPABILITIES")
        sharing = {"PERFORMANCE_HINT": "LATENCY"} if urgent else {"NUM_STREAMS": cores}
        options = {"INFERENCE_PRECISION_HINT": "bf16" if has_bfloat16 else "f32", "ENABLE_CPU_PINNING": False}
        self._compiled = CORE.compile_model(graph, "CPU", {**sharing, **options})
        self._idle: SimpleQueue[ov.InferRequest] = SimpleQueue()

    def __call__(self, *inputs: Floats | Pixels) -> list[Floats]:
        try:
            request = self._idle.get_nowait()
        except Empty:
            request = self._compiled.create_infer_request()
        outputs = list(request.infer(inputs).to_tuple())
        self._idle.put(request)
        return outputs


def _rehearse() -> None:
    """Make OpenVINO's binding set up its tables now, while the import lock keeps other threads out.

    It does so on first use and lets go of the GIL meanwhile, so two threads that begin together deadlock.
    """
    ones = np.ones(2, np.float32)
    pixels, floats = op.parameter([2], np.uint8), op.parameter([-1], np.float32)
    total = op.convert(pixels, np.float32) + floats + op.constant(ones, shared_memory=True)
    Network(ov.Model([total], [pixels, floats]), urgent=True)(ones.astype(np.uint8), ones)


_rehearse()
