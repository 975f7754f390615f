import gzip

import pytest

from tests.support import write
from warehouse import WarehouseError
from warehouse.loaders.core.source import Source

SAVED = [
    *(("# 矩阵乘\n", codec) for codec in ("gbk", "utf-8")),
    *(("Périphérique\n", codec) for codec in ("cp1252", "utf-8")),
    *(("\ufeff上 é\n", codec) for codec in ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")),
]
ROWS = "64,64,1,256\n" * 200_000


@pytest.mark.parametrize(("text", "codec"), SAVED)
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_every_reader_gets_the_text_and_an_edit_gets_the_bytes_back(text, codec, pack):
    data = f"{text}1,2\r\n".encode(codec)
    source, plain = Source.at(write("a.txt", pack(data))), text.lstrip("\ufeff")
    assert source.text() == "".join(source.lines()) == f"{plain}1,2\r\n"
    assert source.head == b"".join(source.console_blocks()).decode() == f"{plain}1,2\n"
    written = source.encode(source.text())
    assert (written if pack is bytes else gzip.decompress(written)) == data


@pytest.mark.parametrize(("text", "codec"), SAVED[:4])
def test_other_characters_may_start_late_in_a_large_file(text, codec):
    source = Source.at(write("a.txt", (ROWS + text + ROWS).encode(codec)))
    assert source.text()[len(ROWS) : -len(ROWS)] == text
    assert b"".join(source.console_blocks()).decode()[len(ROWS) : -len(ROWS)] == text


@pytest.mark.parametrize(
    ("word", "codec"), [*((word, "gbk") for word in ("备注", "模型", "层1")), ("Größe", "cp1252"), ("créée", "cp1252")]
)
def test_one_word_among_english_text_and_colour_codes_is_read_right(word, codec):
    text = f"\x1b[31m{word}\x1b[0m\n" + "The client is running the benchmark\n" * 50
    assert b"".join(Source.at(write("a.log", text.encode(codec))).console_blocks()).decode() == text


def test_a_damaged_byte_in_marked_text_is_reported_with_its_line():
    source = Source.at(write("a.txt", "\ufeffm\né\n".encode() + b"\xff\n"))
    with pytest.raises(WarehouseError, match=r"a\.txt:3: not valid text"):
        source.text()
    assert b"".join(source.console_blocks()).decode() == "m\né\n\ufffd\n"


@pytest.mark.parametrize("codec", ["gbk", "utf-8-sig", "utf-16"])
@pytest.mark.slow
def test_a_synced_csv_and_a_query_file_keep_their_text(cli, codec):
    write("data/a.csv", "name,note\nx,矩阵乘\n".encode(codec))
    write("q.sql", "SELECT count(*) AS n FROM csv_rows WHERE contains(csv_rows::VARCHAR, '矩阵乘')".encode(codec))
    assert cli("sync", "data").code == 0
    assert cli("query", "q.sql", "--format", "csv").out.split() == ["n", "1"]
