from cooc_graph.corpus.reading import read_documents


def ids(source, **options):
    return read_documents(source, **options).frame["id"].to_list()


def test_repeated_ids_lose_no_document(notes):
    frame = read_documents([{"id": id, "text": "same"} for id in ("a", "a", "a#2", "a")]).frame
    assert frame["id"].to_list() == ["a", "a#3", "a#2", "a#4"]
    assert frame["original_id"].to_list() == ["a", "a", "a#2", "a"]
    assert "Repeated ids: 2" in notes[-1]


def test_overlong_ids_fit_the_index_and_stay_apart():
    long = ["é" * 9000 + end for end in "ab"]
    frame = read_documents([{"id": id, "text": "words"} for id in long]).frame
    assert frame["id"].n_unique() == 2
    assert frame["id"].str.len_bytes().max() < 4000
    assert frame["original_id"].to_list() == long


def test_a_row_without_an_id_gets_one():
    first, second, third = ids([{"id": 1, "text": "a"}, {"text": "b"}, {"id": 3, "text": "c"}])
    assert (first, second[-2:], third) == ("1", "#2", "3")


def test_generated_ids_are_the_same_for_the_same_file(write):
    alone = ids(write("x/a.csv", "text,n\nGood,1\nGood,1\n"))
    assert len(set(alone)) == 2
    assert ids(write("y/a.csv", "text;n\r\nGood;1\r\nGood;1\r\n".encode("utf-16"))) == alone
    assert ids(write("x/b.csv", "text,n,more\nBad,0.5,z\n").parent)[:2] == alone


def test_generated_ids_differ_for_another_file_of_the_same_name(write):
    contents = "text,n\nGood,1\nBad,1\n", "text,n\nGood,1\nFine,1\n", "text,n\nGood,1\nBad,2\n"
    assert len({id for content in contents for id in ids(write("a.csv", content))}) == 6


def test_a_text_file_has_one_id_however_it_is_reached(write, tmp_path):
    path = write("docs/2023/1.txt", "Yes")
    write("docs/2024/1.txt", "Yes")
    first, second = ids(tmp_path / "docs")
    assert ids(path) == [first]
    assert (first.split("@")[0], second.split("@")[0]) == ("2023/1.txt", "2024/1.txt")
    assert ids(tmp_path / "docs", id_field="file") == ["2023/1.txt", "2024/1.txt"]
