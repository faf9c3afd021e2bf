import json

import pytest

from lampd.errors import BadInput
from lampd.training.corpus import CorpusLine, read_corpus, read_lines
from lampd.training.merging import merged
from tests.support import journal
from tests.support.daemon import failure_of, result_of
from tests.support.models import read_jsonl, write_jsonl

GOOD = '{"text": "slower", "label": "FOLLOWUP"}'


def plain(lines):
    return [line.model_dump(exclude_defaults=True) for line in lines]


@pytest.mark.parametrize(
    "written",
    [
        f"\ufeff{GOOD}\r\n\r\n{GOOD}\r\n",
        f"{GOOD}\r{GOOD}",
        f"  {GOOD} \n\n\ufeff{GOOD}\n \n",
        GOOD + '\n{"Text": "slower", "LABEL": " Followup ", "after": null, "group": "", "by": 1}',
        GOOD + '\n{"text": "slower", "label": "FOLLOWUP", "group": NaN, "corrected": null}',
    ],
)
def test_a_corpus_as_people_save_it_reads_like_a_clean_one(tmp_path, written):
    (tmp_path / "c.jsonl").write_bytes(written.encode())
    assert plain(read_corpus(tmp_path / "c.jsonl")) == [json.loads(GOOD)] * 2


def test_numbers_name_classes_and_groups_and_one_earlier_request_needs_no_list(tmp_path):
    rows = [{"text": "a\u2028b", "label": 0, "group": 7, "after": "red"}]
    (tmp_path / "c.jsonl").write_text(json.dumps(rows[0], ensure_ascii=False))
    (line,) = read_corpus(tmp_path / "c.jsonl")
    assert (line.text, line.label, line.group, line.after) == ("a\u2028b", "0", "7", ("red",))


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        ('{"text": "cut', "is not JSON"),
        ('["slower"]', "is not a JSON object"),
        ('{"label": "NEW"}', "text: Field required"),
        ('{"text": 5, "label": "NEW"}', "text: "),
        ('{"text": " ", "label": "NEW"}', "text is empty"),
        ('{"text": "red"}', "label is missing"),
        ('{"text": "red", "label": "NEW", "after": [1]}', "after.0"),
    ],
)
def test_a_malformed_line_is_named(tmp_path, line, problem):
    (tmp_path / "c.jsonl").write_text(f"{GOOD}\n\n{line}\n")
    with pytest.raises(BadInput, match=f"c.jsonl, line 3.*{problem}"):
        read_corpus(tmp_path / "c.jsonl")


def test_merging_drops_duplicates_and_settles_conflicts():
    given = [
        CorpusLine(text="Slower!", label="F"),
        CorpusLine(text="slower", label="F"),
        CorpusLine(text="slower", label="f"),
        CorpusLine(text="slower", label="N"),
        CorpusLine(text="a tie", label="F"),
        CorpusLine(text="a tie", label="N"),
        CorpusLine(text="blue", label="F", after=("red",)),
        CorpusLine(text="blue", label="N", after=("forest",)),
        CorpusLine(text="mine", label="F"),
        CorpusLine(text="mine", label="N", corrected=True),
        CorpusLine(text="mine", label="F"),
        CorpusLine(text="no label"),
    ]
    lines, dropped = merged(given, balance=False)
    kept = [(line.text, line.label) for line in lines]
    assert kept == [("Slower!", "F"), ("blue", "F"), ("blue", "N"), ("mine", "N")]
    assert dropped == {"unlabelled": 1, "conflicting": 5, "duplicates": 2, "for_balance": 0}


def test_marks_and_punctuation_that_carry_meaning_keep_lines_apart():
    pairs = [("दिन", "a"), ("दान", "a"), ("you are coming?", "a"), ("you are coming.", "b")]
    assert (
        len(merged([CorpusLine(text=t, label=label) for t, label in pairs], balance=False).lines)
        == 4
    )


def test_a_mistyped_label_does_not_balance_the_corpus_away():
    lines = [
        CorpusLine(text=str(n), label=label, place=f"line {n}")
        for n, label in enumerate("ab" * 8 + "c")
    ]
    with pytest.raises(BadInput, match="line 16: only 1"):
        merged(lines, balance=True)


def test_another_encoding_is_named_by_its_line(tmp_path):
    (tmp_path / "c.jsonl").write_bytes(f"{GOOD}\n".encode() + "café".encode("latin-1"))
    with pytest.raises(BadInput, match="line 2 is not UTF-8"):
        read_corpus(tmp_path / "c.jsonl")


def test_ingest_balances_but_keeps_corrections(tmp_path):
    many = [{"text": f"scene {n}", "label": "NEW", "corrected": n == 7} for n in range(30)]
    few = [{"text": f"edit {n}", "label": "FOLLOWUP"} for n in range(3)]
    files = [write_jsonl(tmp_path / f"{n}.jsonl", rows) for n, rows in enumerate((many, few))]
    result = result_of("corpus", "ingest", *files, "--out", files[0])
    assert result["labels"] == {"FOLLOWUP": 3, "NEW": 3}
    assert many[7] in read_jsonl(files[0])


def test_extract_gives_each_request_once_and_labels_only_corrections(tmp_path):
    journal.fill(tmp_path, ["Campfire.", "campfire", "[MUSIC]", "hotter"], conversation=["red"])
    result_of("history", "--correct", 4, "followup", LAMPD_STATE_DIR=tmp_path)
    result_of("corpus", "extract", "--out", tmp_path / "c.jsonl", LAMPD_STATE_DIR=tmp_path)
    assert read_jsonl(tmp_path / "c.jsonl") == [
        {"text": "Campfire.", "after": ["red"]},
        {"text": "hotter", "label": "FOLLOWUP", "after": ["red"], "corrected": True},
    ]


def asked(body):
    return json.loads(body["messages"][-1]["content"])["text"]


def test_generate_keeps_confident_labels_and_goes_on_after_a_failure(tmp_path, ollama):
    answers = {
        "sure": '{"label": "NEW", "confidence": 80}',
        "unsure": '{"label": "NEW", "confidence": 79}',
        "muddled": '{"label": "MAYBE", "confidence": 99}',
        "late": '{"label": "followup", "confidence": 0.9}',
    }

    def reply(body):
        ollama.fault = "error" if asked(body) == "muddled" and len(ollama.chats) == 3 else None
        return answers[asked(body)]

    ollama.reply, ollama.models = reply, {"teacher:latest"}
    rows = [{"text": "mine", "label": "NEW"}, *({"text": text} for text in answers)]
    source, out = write_jsonl(tmp_path / "in.jsonl", rows), tmp_path / "out.jsonl"
    command = ("corpus", "generate", source, "--out", out, "--model", "teacher")
    assert "Ollama failed" in failure_of(*command, OLLAMA_URL=ollama.url)
    ollama.fault = None
    assert result_of(*command, OLLAMA_URL=ollama.url)["dropped"] == {"unsure": 1, "unanswered": 1}
    assert read_jsonl(out) == [
        {"text": "mine", "label": "NEW"},
        {"text": "sure", "label": "NEW", "confidence": 0.8},
        {"text": "late", "label": "FOLLOWUP", "confidence": 0.9},
    ]
    assert [asked(body) for body in ollama.chats].count("sure") == 1


def test_paraphrases_keep_label_conversation_and_group(tmp_path, ollama):
    ollama.reply = lambda body: json.dumps(
        {"paraphrases": [f"{asked(body)} please", "Red!", 5, ""]}
    )
    rows = [
        {"text": "slower", "label": "F", "after": ["sea"]},
        {"text": "red", "label": "N", "group": "g"},
    ]
    out = tmp_path / "out.jsonl"
    for _ in range(2):
        source = write_jsonl(tmp_path / "in.jsonl", rows)
        result_of("corpus", "augment", source, "--out", out, OLLAMA_URL=ollama.url)
    slower, slower_please, red, red_please = read_lines(out)
    assert plain([slower_please]) == [plain([slower])[0] | {"text": "slower please"}]
    assert (red.group, red_please.group, slower.group in (None, "g")) == ("g", "g", False)
    assert len(ollama.chats) == 2
