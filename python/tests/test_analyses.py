"""Each analysis gives what its command gives."""

import io
import json
import pickle
import shutil

import networkx
import numpy
import pandas
import pytest
import treeform
from conftest import SAMPLE

BEES = "corpora/discourse/bees.tsv"
TEXT = "Zoë drew the map. Which island did the pilot find?"


def objects(lines: str) -> list[dict]:
    return [json.loads(line) for line in lines.splitlines()]


def test_gaps(command):
    rows = treeform.gaps(SAMPLE, where="construction=relative")
    assert rows == objects(command("gaps", "--json", "--where", "construction=relative", SAMPLE))
    held = pandas.DataFrame(treeform.gaps(treeform.read(SAMPLE), where="construction=relative"))
    assert list(held["host_word"]) == [row["host_word"] for row in rows] != []
    summary = treeform.gap_summary(SAMPLE, by=["function"])
    assert summary == json.loads(command("gaps", "--json", "--by", "function", SAMPLE))
    spoken = treeform.gaps("corpora/transcripts", parser=treeform.Parser("fast"))
    assert {row["age_months"] for row in spoken} == {27, 49}
    with pytest.raises(ValueError, match="no column `dept`"):
        treeform.gaps(SAMPLE, where="dept=1")


def test_a_result_knows_its_quality():
    trees = ["(NP (NN rain))", "(NP (FOO rain))"]
    for results in treeform.convert(trees), treeform.dependencies(trees):
        assert [result.quality for result in pickle.loads(pickle.dumps(results))] == ["clean", "guessed"]
    assert treeform.Tree(trees[0]).quality is None


def test_conversion(trees, command):
    derivations = treeform.convert(trees)
    assert [str(derivation) for derivation in derivations] == command("convert", SAMPLE).splitlines()
    assert treeform.check(derivations) == []
    assert treeform.conversion_summary(trees)["whole"] == len(trees)
    assert treeform.convert("(S (-NONE- *))") == [None]
    ill_typed = "(V (N Ana) (V-aN-bN drew))"
    assert [fault["index"] for fault in treeform.check([derivations[0], ill_typed])] == [1]
    with pytest.raises(treeform.DerivationError):
        treeform.dependencies(ill_typed)


def test_a_copy_of_the_grammar(tmp_path, trees, command):
    command("grammar", "-o", tmp_path / "grammar")
    assert trees[0].convert(treeform.Grammar(tmp_path / "grammar")) == trees[0].convert()


def test_dependencies(command):
    graphs = treeform.dependencies(SAMPLE)
    assert [graph.to_dict() for graph in graphs] == objects(command("deps", "--json", SAMPLE))
    unbounded = pandas.DataFrame(graphs[0].arcs).dropna()
    assert ["drew", 2, "map"] in unbounded[["head_word", "label", "dependent_word"]].values.tolist()
    network = graphs[0].to_networkx()
    assert (network.nodes[4]["word"], network[4][1][0]["label"]) == ("drew", 2)
    assert network.number_of_edges() == len(graphs[0].arcs)
    networkx.write_graphml(network, io.BytesIO())


def test_parsing(tmp_path, parser, command):
    path = tmp_path / "a.txt"
    path.write_text(TEXT, encoding="utf-8")
    parses = parser.parse(TEXT)
    assert [str(parse.derivation) for parse in parses] == command("parse", "--model", "fast", path).splitlines()
    assert parser.parse_files(path) == parses
    assert [TEXT[start:end] for start, end in parses[0].offsets] == ["Zoë", "drew", "the", "map", "."]
    from_list, from_line, empty = parser.parse_tokens([parses[0].graph.tokens, "Zoë drew the map .", ""])
    assert (from_list.derivation, from_line.graph, empty.derivation) == (parses[0].derivation, parses[0].graph, None)
    [best] = parser.parse_tokens(["She saw the man with the telescope ."], n_best=3)
    assert best.alternatives and all(other.confidence <= best.confidence for other in best.alternatives)
    with pytest.raises(TypeError):
        parser.parse_tokens("Zoë drew the map .")
    with pytest.raises(treeform.ModelError, match="a.txt"):
        treeform.Parser(path)


@pytest.mark.parametrize("kind", ["st", "sst", "pt", "wl"])
def test_kernels(kind, trees, command):
    kernel = treeform.Kernel(kind, lambda_=0.7)
    matrix = kernel.matrix(trees)
    expected = numpy.loadtxt(io.StringIO(command("kernel", "--kind", kind, "--lambda", "0.7", SAMPLE)))
    numpy.testing.assert_allclose(matrix, expected, rtol=1e-12)
    assert (matrix == matrix.T).all() and matrix.flags.writeable
    numpy.testing.assert_allclose(kernel.matrix(trees[:3], SAMPLE), expected[:3], rtol=1e-12)
    assert kernel(trees[0], trees[1]) == pytest.approx(expected[0, 1])
    assert kernel.matrix([], trees).shape == (0, len(trees)) and kernel.matrix(trees, []).shape == (len(trees), 0)


def test_kernel_fragments_and_settings():
    kernel, pair = treeform.Kernel(lambda_=1, normalise=False), ("(NP (D a) (N fox))", "(NP (D a) (N hen))")
    assert sum(fragment["weight"] for fragment in kernel.explain(*pair)) == kernel(*pair) == 3
    with pytest.raises(ValueError, match="lambda"):
        treeform.Kernel(lambda_=2)
    with pytest.raises(ValueError, match="st, sst, pt, wl"):
        treeform.Kernel("tree")


def test_reports(command):
    gold, test, first = "corpora/weather.mrg", "corpora/weather-parsed.mrg", "corpora/discourse/annotators/first"
    reference, conditions = "corpora/discourse/annotators/reference", "corpora/conditions"
    reports = [
        (treeform.stats(SAMPLE), ["stats", SAMPLE]),
        (treeform.stats(treeform.read(SAMPLE)), ["stats", SAMPLE]),
        (treeform.score_brackets(gold, test), ["eval", "brackets", gold, test]),
        (treeform.score_brackets(treeform.read(gold), test), ["eval", "brackets", gold, test]),
        (treeform.score_dependencies(gold, treeform.dependencies(test)), ["eval", "deps", gold, test]),
        (
            treeform.score_unbounded("corpora/sample/suite", SAMPLE),
            ["eval", "unbounded", "corpora/sample/suite", "--trees", SAMPLE],
        ),
        (treeform.score_discourse(reference, treeform.read_discourse(first)), ["eval", "discourse", reference, first]),
        (treeform.discourse_stats(BEES), ["discourse", "stats", BEES]),
        (treeform.discourse_similarity([first, reference]), ["similarity", first, reference]),
        (treeform.tense_shifts("corpora/tense/study"), ["tense", "shifts", "corpora/tense/study"]),
        (treeform.score_conditions(conditions, conditions), ["eval", "conditions", conditions, conditions]),
    ]
    for report, arguments in reports:
        expected = json.loads(command(*arguments, "--json"))
        assert report and report == {key: expected[key] for key in report}, arguments


def test_penn_trees_and_universal_dependencies(tmp_path, parser, command):
    path = tmp_path / "a.txt"
    path.write_text(TEXT, encoding="utf-8")
    parses = pickle.loads(pickle.dumps(parser.parse(TEXT)))
    trees = command("parse", "--model", "fast", "--to", "penn", path)
    assert [str(parse.penn) for parse in parses] == trees.splitlines()
    conllu = "".join(parse.ud.to_conllu(number) for number, parse in enumerate(parses, 1))
    assert conllu == command("parse", "--model", "fast", "--to", "ud", path)
    assert parses[0].ud.words[1]["lemma"] == "draw"
    [converted] = treeform.convert_to_ud("corpora/ud/map.mrg")
    assert str(converted) == command("convert", "--to", "ud", "corpora/ud/map.mrg")
    assert treeform.score_penn(trees, trees)["brackets"]["f1"] == 100
    grid = "corpora/tense/grid.conllu"
    assert treeform.score_ud(grid, grid) == json.loads(command("eval", "ud", "--json", grid, grid))


def test_a_parser_on_a_suite(parser, command):
    expected = json.loads(command("eval", "unbounded", "corpora/sample/suite", "--model", "fast", "--json"))
    assert treeform.score_unbounded("corpora/sample/suite", parser)["total"] == expected["total"]


def test_trees_that_do_not_pair_up():
    with pytest.raises(treeform.InputError, match="cannot be paired"):
        treeform.score_brackets("(S (NN a)) (S (NN b))", "(S (NN a))")
    with pytest.warns(treeform.TreeformWarning, match="<test>:2: pair 2 is not scored"):
        assert treeform.score_brackets("(S (NN a)) (S (NN b))", "(S (NN a)) (S (NN c))")["error_sentences"] == 1


def test_discourse_documents(command):
    [document] = treeform.read_discourse(BEES)
    assert pandas.DataFrame(document.units).loc[1, ["id", "head", "relation"]].tolist() == [2, 1, "contrast"]
    assert networkx.is_arborescence(document.to_networkx())
    assert document.to_text("scidtb") == command("discourse", "convert", "--to", "scidtb", BEES)
    assert treeform.Document(document.to_text("scidtb")).units == document.units
    with pytest.warns(treeform.TreeformWarning, match="loses"):
        document.to_text("edus")
    assert document.check() == [] and treeform.read_discourse("corpora/discourse/faulty.tsv")[0].check()
    assert treeform.Kernel()(document.to_tree(), document.to_tree()) == pytest.approx(1)
    assert "radio tag" in document._repr_svg_()


def test_discourse_parsing(tmp_path, command):
    model, path, text = tmp_path / "tiny.model", tmp_path / "a.txt", "We stayed in because it rained. Zoë left."
    command("train", "discourse", BEES, "--shape", "1x32", "--epochs", "2", "-o", model)
    parser = pickle.loads(pickle.dumps(treeform.DiscourseParser(model)))
    for source in text, "雨が降った。しかし、試合は行われた。":
        path.write_text(source, encoding="utf-8")
        [document] = parser.parse_files(path)
        assert document.to_text("scidtb") == command("discourse", "parse", "--model", model, path)
        assert parser.parse(source)[0].units == document.units == pickle.loads(pickle.dumps(document)).units
        assert [source[unit["start"] : unit["end"]] for unit in parser.segment(source)] == [
            unit["text"] for unit in document.units
        ]
    assert treeform.score_discourse(BEES, parser.attach(BEES))["segmentation"]["f1"] == 100
    assert parser.label(BEES) == command("discourse", "label", "--model", model, BEES)
    [mapped] = parser.parse(text, scheme="scidtb", relabel="genia")
    assert "Root" in [unit["relation"] for unit in mapped.units]
    with pytest.raises(Exception, match="has not learnt connectives"):
        parser.connectives(text)


def test_tense(tmp_path, parser, command):
    grid, keys = "corpora/tense/grid.mrg", ["tense", "perfect", "progressive", "line"]
    expected = pandas.DataFrame(objects(command("tense", "--json", grid)))[keys]
    for source in grid, treeform.read(grid):
        assert pandas.DataFrame(treeform.tenses(source))[keys].equals(expected)
    clauses = treeform.tenses("corpora/tense/study/harbour.conllu", clauses=True)
    assert [clause["verbs"] for clause in clauses if clause["index"] == 3] == ["said", "will raise"]
    (tmp_path / "a.txt").write_text(TEXT, encoding="utf-8")
    assert [row["tense"] for row in treeform.tenses(tmp_path / "a.txt", parser=parser)] == ["past", "past"]


def test_conditions(tmp_path, command):
    detector, text = treeform.ConditionDetector(), "If it rains, close the window."
    found = [condition for event in detector.detect(text) for condition in event["conditions"]]
    assert {text[condition["start"] : condition["end"]] for condition in found} == {"If it rains"}
    path = shutil.copy("corpora/conditions/english.txt", tmp_path)
    assert detector.detect_files(path) == objects(command("conditions", "detect", "--json", path))
    gold = "corpora/conditions"
    assert treeform.read_conditions(gold) == objects(command("conditions", "convert", "--json", gold))


def test_a_parse_is_a_tree_and_graphs_come_in_any_container(parser):
    [parse] = parser.parse("The rain fell.")
    assert treeform.Kernel()(parse, parse.derivation) == pytest.approx(1)
    expected = treeform.score_dependencies([parse.graph], [parse.graph])
    assert treeform.score_dependencies(parse.graph, iter([parse.graph])) == expected


def test_discourse_offsets_count_a_byte_order_mark():
    text = "\ufeff雨が降った。道が濡れた。"
    units = treeform.DiscourseParser().segment(text)
    assert [text[unit["start"] : unit["end"]] for unit in units] == ["雨が降った。", "道が濡れた。"]
