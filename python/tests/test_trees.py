import doctest
import gzip
from pathlib import Path
from xml.etree import ElementTree

import nltk
import pandas
import pytest
import treeform
from conftest import ROOT, SAMPLE
from treeform import Pattern, Script, Tree

RAIN = "(S (NP-SBJ (JJ cold) (NN rain)) (VP (VBZ falls) (NP (-NONE- *))))"


def test_the_documentation_is_true():
    for results in doctest.testmod(treeform), doctest.testfile(str(ROOT / "docs/python.md"), module_relative=False):
        assert results.attempted and not results.failed


def test_a_node_knows_its_place():
    tree = Tree(RAIN)
    verb_phrase = tree[-1]
    assert (verb_phrase.label, verb_phrase.words, verb_phrase.leaves) == ("VP", ["falls"], ["falls", "*"])
    assert (verb_phrase.span, verb_phrase[1].span, tree.span) == ((2, 3), (3, 3), (0, 3))
    assert verb_phrase.parent == verb_phrase.root == tree and tree.parent is None
    assert [child.label for child in tree] == ["NP-SBJ", "VP"]
    assert tree[0][0][0].is_word and tree[0][0][0]
    assert {tree[0][1], Tree("(NN rain)")} == {Tree("(NN  rain)")}
    assert tree[0, 1].label == "NN" and tree[()] == tree and tree[1:] == [verb_phrase]
    with pytest.raises(IndexError):
        tree[-3]


def test_every_kind_of_source_gives_the_same_trees(tmp_path):
    text = f"{RAIN}\r\n(NN né)\r\n"
    (tmp_path / "a.MRG").write_text(text, encoding="utf-16")
    (tmp_path / "b.gz").write_bytes(gzip.compress(text.encode("latin1")))
    expected = [Tree(RAIN), Tree("(NN né)")]
    for source in text, tmp_path / "a.MRG", str(tmp_path / "a.MRG"), iter([nltk.Tree.fromstring(RAIN), "(NN né)"]):
        assert treeform.read(source) == expected
    assert treeform.read(tmp_path / "b.gz", encoding="latin-1") == expected
    assert treeform.read([]) == []


def test_writing_agrees_with_the_command(tmp_path, trees, command):
    treeform.write(trees * 20, tmp_path / "out.mrg")
    assert (tmp_path / "out.mrg").read_text() == command("cat", SAMPLE) * 20


def test_what_is_written_can_be_read(tmp_path, trees):
    treeform.write(trees, tmp_path / "out.mrg.gz")
    assert treeform.read(gzip.decompress((tmp_path / "out.mrg.gz").read_bytes()).decode()) == trees
    with pytest.raises(ValueError, match="bare word"):
        treeform.write([Tree(RAIN)[0, 0, 0]], tmp_path / "word.mrg")
    with pytest.raises(ValueError, match="needs a label"):
        Tree.from_nltk(nltk.Tree("", ["rain"]))
    flat = Tree("(NP" + " (NN a)" * 1500 + ")")
    with pytest.raises(treeform.LimitError, match="levels deep"):
        treeform.write(Script.load("binarise").apply_all([flat]), tmp_path / "deep.mrg")


def test_a_missing_tree_keeps_its_place(tmp_path):
    derivations = treeform.convert([RAIN, "(S (-NONE- *))", RAIN])
    assert derivations[1] is None
    treeform.write(derivations, tmp_path / "out.gcg")
    assert [bool(line) for line in (tmp_path / "out.gcg").read_text().splitlines()] == [True, False, True]
    assert [len(graph.tokens) for graph in treeform.dependencies(derivations)] == [3, 0, 3]
    assert [match.index for match in Pattern("rain").search(derivations)] == [0, 2]
    assert [row["index"] for row in treeform.tenses(derivations)] == [0, 2]
    assert treeform.Kernel().matrix(derivations).diagonal().tolist() == [1, 0, 1]
    assert treeform.check(derivations) == []
    with pytest.warns(treeform.TreeformWarning, match="sentences skipped"):
        assert treeform.score_brackets([RAIN, RAIN], [RAIN, None])["skipped_sentences"] == 1


def test_a_parse_counts_as_its_derivation(parser):
    parses = parser.parse_tokens(line for line in ["She has left .", "It rained ."])
    assert [(row["tense"], row["perfect"]) for row in treeform.tenses(parses)] == [("present", True), ("past", False)]
    assert treeform.dependencies(parses) == [parse.graph for parse in parses]


def test_a_bad_text_is_named_or_skipped():
    with pytest.raises(treeform.InputError, match="<text 1>:1:1"):
        treeform.read([RAIN, "(NN a"])
    with pytest.warns(treeform.TreeformWarning):
        assert treeform.read([RAIN, "(NN a"], skip_errors=True) == [Tree(RAIN)]


def test_an_encoding_can_be_named(tmp_path):
    (tmp_path / "a.txt").write_text("雨なら止まる。", encoding="shift_jis")
    (tmp_path / "a.ann").write_text("T1\tEvent 3 6\t止まる\n", encoding="shift_jis")
    with pytest.raises(treeform.InputError, match="encoding="):
        treeform.read_conditions(tmp_path)
    assert treeform.read_conditions(tmp_path, encoding="shift_jis")[0]["event"]["text"] == "止まる"


def test_a_bad_tree_is_raised_with_its_place_or_skipped(tmp_path):
    path = tmp_path / "a.mrg"
    path.write_text("( (NN a))\n( (NN b)\n( (NN c))\n")
    with pytest.raises(treeform.InputError) as raised:
        treeform.read(path)
    assert (raised.value.file, raised.value.line, raised.value.column) == (str(path), 2, 1)
    with pytest.warns(treeform.TreeformWarning, match="a.mrg:2:1"):
        assert [tree.line for tree in treeform.read(path, skip_errors=True)] == [1, 3]
    with pytest.raises(treeform.InputError):
        treeform.write(path, path)
    assert "(NN b)" in path.read_text()


def test_what_is_no_source_is_refused():
    with pytest.raises(FileNotFoundError, match="missing.mrg"):
        treeform.read("missing.mrg")
    with Path(SAMPLE).open() as file:
        for source in 3, None, [3], RAIN.encode(), file:
            with pytest.raises(TypeError, match="expected a Tree"):
                treeform.read(source)


def test_nltk_round_trip(trees):
    for tree in trees:
        assert tree.to_nltk() == nltk.Tree.fromstring(str(tree))
        assert Tree.from_nltk(tree.to_nltk()) == tree
    assert str(Tree.from_nltk(nltk.Tree("NN", ["cat(s) here"]))) == "(NN cat-LRB-s-RRB-_here)"
    cycle = nltk.Tree("S", [])
    cycle.append(cycle)
    with pytest.raises(treeform.LimitError):
        Tree.from_nltk(cycle)


def test_drawings_keep_text_as_text(trees):
    assert "<b>" in ElementTree.fromstring(Tree("(NN <b>)")._repr_svg_()).itertext()
    for drawable in trees[0], trees[0].convert(), trees[0].dependencies():
        assert ElementTree.fromstring(drawable._repr_svg_()).tag.endswith("svg")
        assert "harbour" in drawable.draw() and r"\begin" in drawable.draw("latex")


def test_search_agrees_with_the_command(trees, command):
    pattern = Pattern("@NP << /^NN/")
    for source in SAMPLE, trees:
        assert [str(match.node) for match in pattern.search(source)] == command(
            "grep", str(pattern), SAMPLE
        ).splitlines()
        assert pattern.count(source, once=True) == int(command("grep", "-c", "--once", str(pattern), SAMPLE))


def test_matches_are_nodes_and_records():
    pattern = Pattern("/^NP-(.*)/#1%role < JJ=modifier")
    [match] = pattern.search(["(NN a)", RAIN])
    assert (match.index, match.tree, match["modifier"].span, match.variables) == (
        1,
        Tree(RAIN),
        (0, 1),
        {"role": "SBJ"},
    )
    row = pandas.DataFrame(pattern.records(RAIN)).iloc[0]
    assert (row["words"], row["end"], row["names.modifier"]) == ("cold rain", 2, "cold")
    assert Pattern("NN").count(Tree(RAIN)[1]) == 0


def test_mistakes_have_their_own_exceptions():
    with pytest.raises(treeform.PatternError) as in_pattern:
        Pattern("é < < NN")
    assert (in_pattern.value.line, in_pattern.value.column) == (1, 5)
    with pytest.raises(treeform.ScriptError) as in_script:
        Script("NN=noun\n\nprune verb")
    assert in_script.value.line == 3
    with pytest.raises(treeform.RewriteError, match="never stops") as endless:
        Script("VP=phrase\n\ninsert (RB not) >1 phrase").apply_all(SAMPLE)
    assert (endless.value.file, endless.value.line) == (SAMPLE, 1)


def test_scripts_edit_copies(trees, command):
    stripped = Script.load("strip-traces").apply_all(trees)
    assert [str(tree) for tree in stripped] == command("rewrite", "strip-traces", SAMPLE).splitlines()
    assert "*T*-1" in trees[0].leaves
    script = Script("JJ=adjective\n\nprune adjective")
    assert script.apply(RAIN)[0][0].span == (0, 1)
    assert script.apply("(NP (JJ cold))") is None
    assert len(script.explain(RAIN)) == 1


def test_a_folder_warns_of_what_it_passed_over(tmp_path):
    (tmp_path / "a.mrg").write_text("(S (NN rain))")
    (tmp_path / "b.txt").write_text("It rained.")
    for call in treeform.read, treeform.stats, treeform.tenses, treeform.Kernel().matrix:
        with pytest.warns(treeform.TreeformWarning, match="passed over .*b.txt"):
            call(tmp_path)
    assert len(treeform.read(tmp_path / "a.mrg")) == 1


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp932", "euc_jp", "Shift_JIS", "utf_16_le"])
def test_pythons_names_of_encodings(encoding, tmp_path):
    (tmp_path / "a.mrg").write_text("(S (NN 雨))", encoding=encoding)
    assert treeform.read(tmp_path / "a.mrg", encoding=encoding)[0].words == ["雨"]
