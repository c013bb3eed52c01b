from statistics import median, quantiles


def report(name, seconds):
    slow = quantiles(seconds, n=100, method="inclusive")[98]
    usual = median(seconds)
    print(f"{name}: median {usual * 1000:.1f} ms, p99 {slow * 1000:.1f} ms, n={len(seconds)}")
