"""Small corpora, a tiny transformer and a chat endpoint for the studies."""

import csv
import json
import os
import random
import threading
from contextlib import contextmanager
from datetime import date
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from classifier.catalogue import CATEGORIES
from classifier.corpus_files import Clause, Policy, Section
from documents.document import Block
from monitor.pipeline.language_model import language_model
from monitor.settings import Settings

TOPICS = {
    "consent": "توافق موافقتك قبولك تقبل اقرارك رضاك",
    "collection": "نجمع اسمك عنوانك هاتفك تسجيلك نماذج",
    "retention": "نحتفظ مده سنوات نتلف انتهاء ارشيف",
    "protection": "تشفير حمايه امان جدران تدابير سريه",
    "sharing": "نشارك اطراف شركاء نفصح نبيع مزودين",
    "rights": "حقك تصحيح الاطلاع تعديل حذف نسخه",
    "advertising": "عروض تسويق اعلانات نشره ترويج دعايه",
    "breach": "تسرب اختراق نبلغك اشعار حادثه خرق",
    "responsibility": "نظام انظمه المملكه محاكم لايحه امتثال",
    "other": "الطقس مطر رياح غيوم شتاء صيف",
}


def wording(topic, chance):
    return " ".join(chance.choices(TOPICS[topic].split(), k=9))


def clauses(each, seed=0):
    chance = random.Random(seed)
    return [
        Clause(wording(topic, chance), label, f"{label}-{number}")
        for number in range(each)
        for label, topic in enumerate(TOPICS, 1)
    ]


def policies(count, seed=0):
    """Dated a year apart, each of three categories."""
    chance = random.Random(seed)
    return [
        Policy.of(
            [
                Section(Block(wording(key, chance)), frozenset({key}))
                for key in chance.sample(list(CATEGORIES), 3)
            ],
            day=date(1980 + number, 1, 1),
        )
        for number in range(count)
    ]


def write_csv(path, rows):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)
    return path


def write_policies(path, written):
    header = ["col2", *(f"Label{number}" for number in range(1, 10))]
    rows = [[p.text, *(int(key in p.labels) for key in CATEGORIES)] for p in written]
    return write_csv(path, [header, *rows])


def tiny_transformer(folder):
    """A BERT of random weights that knows the words of `TOPICS`."""
    transformers = pytest.importorskip("transformers")
    pytest.importorskip("torch").set_num_threads(1)
    tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *" ".join(TOPICS.values()).split()]
    folder.mkdir(exist_ok=True)
    (folder / "vocab.txt").write_text("\n".join(tokens), encoding="utf-8")
    transformers.BertTokenizerFast.from_pretrained(folder).save_pretrained(folder)
    transformers.set_seed(0)
    sizes = {"hidden_size": 16, "intermediate_size": 16, "max_position_embeddings": 64}
    config = transformers.BertConfig(
        vocab_size=len(tokens), num_hidden_layers=2, num_attention_heads=2, **sizes
    )
    transformers.BertModel(config).save_pretrained(folder)
    return str(folder)


def without_models(folder):
    """An environment in which no pretrained model can be had."""
    return os.environ | {"HF_HUB_OFFLINE": "1", "HF_HUB_CACHE": str(folder / "hub")}


def chat_model(url, **options):
    return language_model(Settings(llm={"base_url": url, "model": "m", **options}))


@contextmanager
def chat_endpoint(*replies):
    """Yields its address and the requests it gets. A reply is a text, or a status and a body."""
    requests = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            sent = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            reply = replies[min(len(requests), len(replies) - 1)]
            requests.append(sent | {"path": self.path, "key": self.headers["Authorization"]})
            if isinstance(reply, str):
                reply = 200, json.dumps({"choices": [{"message": {"content": reply}}]})
            self.send_response(reply[0])
            self.end_headers()
            self.wfile.write(reply[1].encode())

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/v1", requests
        finally:
            server.shutdown()
