from statistics import median, quantiles


def p99(seconds):
    return quantiles(seconds, n=100, method="inclusive")[98]


def report(name, seconds):
    usual, slow = median(seconds), p99(seconds)
    print(f"{name}: median {usual * 1000:.1f} ms, p99 {slow * 1000:.1f} ms, n={len(seconds)}")


def verdict(target, met):
    print(f"  {'met' if met else 'MISSED'}: {target}")
