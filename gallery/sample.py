def bin_sample() -> int:
    return 0
