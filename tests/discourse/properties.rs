use proptest::prelude::*;
use treeform::corpus::Chunk;
use treeform::discourse::score::{Comparison, Report};
use treeform::discourse::{self, Arc, Document, Format, Heads, Nuclearity, ROOT, Rst, Signal, Unit};
use treeform::draw::Drawing;
use treeform::draw::discourse::Diagram;

use crate::common::seeded;
use crate::{arcs, sample};

const WORDS: [&str; 12] = ["rain", "(", ")", "<a>", "&", "\"", "'", "雨", "=", "#", "_", "a|b;c"];
const RELATIONS: [&str; 3] = ["cause", "joint", "same-unit"];

/// A unit's words, whether it ends a sentence, and numbers that choose its head and relation.
type Seed = (Vec<&'static str>, bool, usize, usize);

fn seeds() -> impl Strategy<Value = Vec<Seed>> {
    prop::collection::vec(
        (prop::collection::vec(prop::sample::select(&WORDS[..]), 1..4), any::<bool>(), 0..99usize, 0..6usize),
        1..12,
    )
}

fn unattached(seeds: &[Seed]) -> Document {
    let unit = |(at, (words, ends, ..)): (usize, &Seed)| Unit {
        ends_sentence: *ends || at + 1 == seeds.len(),
        ..Unit::new(&words.join(" "))
    };
    Document::new("random", seeds.iter().enumerate().map(unit))
}

/// Any heads at all: cycles, crossings, several roots and none.
fn tangle(seeds: &[Seed]) -> Document {
    let mut document = unattached(seeds);
    for (id, (_, _, head, relation)) in (1..).zip(seeds).filter(|(_, seed)| seed.2 > 5) {
        document.add_arc(Arc::new(head % (seeds.len() + 1), id, RELATIONS[relation % 3])).unwrap();
    }
    document
}

/// An RST tree, made by joining neighbouring constituents.
fn rst_tree(seeds: &[Seed]) -> Document {
    let mut document = unattached(seeds);
    let mut tops: Vec<(usize, u32)> = document.ids().map(|unit| (unit, 0)).collect();
    for (_, is_wide, place, kind) in seeds {
        if tops.len() == 1 {
            break;
        }
        let start = place % (tops.len() - 1);
        let mut children: Vec<_> = tops.drain(start..tops.len().min(start + 2 + usize::from(*is_wide))).collect();
        let (head, height) = children.remove(if *kind < 3 { 0 } else { kind % children.len() });
        let nuclearity = Some(if *kind < 3 { Nuclearity::Nucleus } else { Nuclearity::Satellite });
        for (dependent, _) in children {
            let arc = Arc { nuclearity, height: Some(height), ..Arc::new(head, dependent, RELATIONS[kind % 3]) };
            document.add_arc(arc).unwrap();
        }
        tops.insert(start, (head, height + 1));
    }
    document.add_arc(Arc::new(ROOT, tops[0].0, "ROOT")).unwrap();
    document
}

fn through(format: Format, document: &Document) -> Document {
    let mut copy = discourse::parse(&format!("random.{}", format.extension()), &format.write(document)).unwrap();
    copy.mark_changed();
    copy
}

fn texts(document: &Document) -> Vec<&str> {
    document.units().map(|unit| &unit.text[..]).collect()
}

fn report(gold: &Document, test: &Document) -> Report {
    Report::of(&[Comparison::new(gold, test).unwrap()])
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn rst_trees_come_back_whole(seeds in seeds()) {
        let tree = rst_tree(&seeds);
        for format in [Format::Rs3, Format::Dis, Format::Rsd, Format::Tsv] {
            let copy = through(format, &tree);
            prop_assert_eq!((Rst::of(&copy), texts(&copy)), (Rst::of(&tree), texts(&tree)), "{}", format);
        }
        let binary = through(Format::DisBinary, &tree);
        prop_assert_eq!(Format::Dis.write(&binary), Format::DisBinary.write(&tree));
    }

    #[test]
    fn signals_and_secondary_edges_come_back(seeds in seeds(), tokens in prop::collection::btree_set(1..9usize, 0..5)) {
        let mut tree = rst_tree(&seeds);
        let signal = |kind: &str| Signal { kind: kind.into(), subtype: kind.into(), tokens: tokens.iter().copied().collect(), status: None };
        let edge = Arc { is_secondary: true, height: Some(0), dependent_height: Some(0), ..Arc::new(1, seeds.len(), "cause") };
        tree.add_arc(Arc { signals: vec![signal("dm"), signal("lexical")], ..edge }).unwrap();
        for format in [Format::Rs4, Format::Rsd] {
            let copy = through(format, &tree);
            prop_assert_eq!(copy.arcs_into(seeds.len()), tree.arcs_into(seeds.len()), "{}", format);
        }
    }

    #[test]
    fn faulty_trees_come_back_from_dependency_formats(seeds in seeds()) {
        let document = tangle(&seeds);
        for format in [Format::Scidtb, Format::Rsd, Format::Tsv] {
            let copy = through(format, &document);
            prop_assert_eq!(arcs(&copy), arcs(&document));
            prop_assert_eq!((texts(&copy), copy.sentence_numbers()), (texts(&document), document.sentence_numbers()));
        }
    }

    #[test]
    fn segmentations_come_back(seeds in seeds()) {
        let document = unattached(&seeds);
        for format in [Format::Edus, Format::Tok, Format::Tok2023, Format::Conllu, Format::Conllu2023] {
            let copy = through(format, &document);
            prop_assert_eq!(texts(&copy), texts(&document), "{}", format);
            prop_assert_eq!(format.write(&copy), format.write(&document));
        }
    }

    #[test]
    fn rels_rows_come_back(seeds in seeds()) {
        let mut tree = rst_tree(&seeds);
        tree.set_arcs(tree.arcs().map(|arc| Arc::new(arc.head, arc.dependent, "cause")).collect()).unwrap();
        for format in [Format::Rels, Format::Rels2023, Format::Rels13].into_iter().filter(|_| seeds.len() > 1) {
            prop_assert_eq!(format.write(&through(format, &tree)), format.write(&tree));
        }
    }

    #[test]
    fn chains_turn_back_into_stars(seeds in seeds()) {
        let (tree, mut chain) = (rst_tree(&seeds), rst_tree(&seeds));
        chain.stars_to(Heads::Chain);
        let mut back = through(Format::Rsd, &chain);
        back.stars_from(Heads::Chain, "joint");
        prop_assert_eq!(Rst::of(&back), Rst::of(&tree));
    }

    #[test]
    fn merging_undoes_splitting(seeds in seeds(), place in 0..99usize) {
        let (document, mut edited) = (tangle(&seeds), tangle(&seeds));
        let id = place % seeds.len() + 1;
        if let Some(offset) = document.unit(id).text.find(' ').filter(|_| document.head(id) != Some(id) && !document.unit(id).text.contains('雨')) {
            edited.split_unit(id, offset).unwrap();
            edited.merge_units(id).unwrap();
        }
        prop_assert_eq!(Format::Tsv.write(&edited), Format::Tsv.write(&document));
    }

    #[test]
    fn anything_can_be_written_as_constituents_and_drawn(seeds in seeds()) {
        let document = tangle(&seeds);
        let lifted = through(Format::Dis, &document);
        prop_assert!(lifted.crossings().is_empty());
        prop_assert_eq!(texts(&lifted), texts(&document));
        prop_assert_eq!(through(Format::Rs3, &document).tree_heads(), document.tree_heads());
        for diagram in [Diagram::arcs(&document), Diagram::rst(&document)] {
            prop_assert!(roxmltree::Document::parse(&diagram.to_svg().finish()).is_ok());
            prop_assert_eq!(diagram.to_text(200).lines().count(), seeds.len());
        }
    }

    #[test]
    fn crossings_agree_with_their_definition(seeds in seeds()) {
        let document = tangle(&seeds);
        let ends = document.arcs().filter(|arc| arc.head != ROOT).map(|arc| (arc.head.min(arc.dependent), arc.head.max(arc.dependent)));
        let n_pairs: usize = ends.clone().map(|a| ends.clone().filter(|b| a.0 < b.0 && b.0 < a.1 && a.1 < b.1).count()).sum();
        prop_assert_eq!(document.crossings().iter().map(|(_, n)| n).sum::<usize>(), n_pairs);
    }

    #[test]
    fn a_tree_against_itself_is_perfect(seeds in seeds()) {
        for document in [tangle(&seeds), rst_tree(&seeds)] {
            let report = report(&document, &document);
            let trees = report.trees.unwrap();
            let rates = [trees.uas, trees.las, report.segmentation.f1, trees.rst_parseval.micro.full, trees.original_parseval.macro_average.full];
            prop_assert_eq!((rates, trees.kappa), ([100.0; 5], 1.0));
        }
    }

    #[test]
    fn las_never_exceeds_uas_and_both_are_symmetric(seeds in seeds(), merges in any::<bool>()) {
        let (gold, mut test) = (rst_tree(&seeds), tangle(&seeds));
        if merges && seeds.len() > 1 {
            test.merge_units(1).unwrap();
        }
        let [there, back] = [report(&gold, &test), report(&test, &gold)].map(|report| report.trees.unwrap());
        prop_assert!(there.las <= there.uas && there.rst_parseval.micro.full <= there.rst_parseval.micro.span);
        prop_assert_eq!((there.uas, there.las), (back.uas, back.las));
    }

    #[test]
    fn damaged_files_give_documents_or_placed_errors(start in 0..1000usize, length in 0..30usize, junk in "[()<>\t\n0-9_|:-]{0,3}") {
        let document = sample(crate::FERRY);
        for format in Format::all() {
            let mut text = format.write(&document);
            let start = start * text.len() / 1000;
            text.replace_range(start..text.len().min(start + length), &junk);
            for result in discourse::read_as(format, &Chunk::new("damaged", &text)) {
                match result {
                    Ok(damaged) => prop_assert!(Format::Rs4.convert(&damaged).0.contains("<rst>")),
                    Err(error) => prop_assert_eq!(&*error.location.file, "damaged"),
                }
            }
        }
    }
}
