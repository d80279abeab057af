"""Precision, recall and F1 where only the counts of an experiment are kept."""


def rates(hits: int, false_alarms: int, misses: int) -> dict[str, float]:
    from sklearn.metrics import precision_recall_fscore_support

    if not hits:
        return {"precision": 0.0, "recall": 0.0, "f1": 0.0}
    precision, recall, f1, _ = precision_recall_fscore_support(
        [1, 0, 1], [1, 1, 0], sample_weight=[hits, false_alarms, misses], average="binary"
    )
    return {"precision": float(precision), "recall": float(recall), "f1": float(f1)}
