use treeform::discourse::{self, Arc, EditError, Format, Scheme};

use crate::{FERRY, arcs, sample, typed};

#[test]
fn a_split_leaves_the_arcs_on_the_first_part_and_the_marks_on_the_second() {
    let mut document = typed("2 cause It rained; 0 ROOT so we left early . <S>; 2 joint We slept .");
    document.split_unit(2, "so we left".len()).unwrap();
    assert_eq!(arcs(&document), "2 cause; 0 ROOT; _; 2 joint");
    assert_eq!([2, 3].map(|id| document.unit(id).marked()), ["so we left", "early . <S>"]);
    assert_eq!(document.split_unit(1, 0), Err(EditError::BadSplit(1)));
    assert_eq!(document.attach(Arc::new(9, 1, "x")), Err(EditError::NoSuchUnit(9)));
}

#[test]
fn a_merged_unit_keeps_the_head_of_the_part_that_governs() {
    let mut document = typed("3 a one; 0 ROOT two; 2 b three; 1 c four");
    document.merge_units(1).unwrap();
    assert_eq!((&arcs(&document)[..], &document.unit(1).text[..]), ("0 ROOT; 1 b; 1 c", "one two"));
    let mut japanese = typed("0 ROOT 雨が降った。; 1 順序 家にいた。");
    japanese.merge_units(1).unwrap();
    assert_eq!(japanese.unit(1).text, "雨が降った。家にいた。");
}

#[test]
fn signals_stay_on_their_words_when_a_word_is_cut() {
    let mut document = sample(FERRY);
    document.split_unit(1, "A late cross".len()).unwrap();
    assert!(Format::Rsd.write(&document).contains("dm-because-10-_"));
}

#[test]
fn new_boundaries_are_written_into_the_syntax_that_was_read() {
    let line = |id, form, head, mark| format!("{id}\t{form}\t_\tX\t_\t_\t{head}\tdep\t_\tA=b|Seg={mark}\n");
    let file =
        |mark| format!("# newdoc id = d\n# sent_id = 1\n{}{}\n", line(1, "go", 0, "B-seg"), line(2, "see", 1, mark));
    let mut document = discourse::parse("a.conllu", &file("O")).unwrap();
    document.split_unit(1, 2).unwrap();
    assert_eq!(Format::Conllu.write(&document), file("B-seg"));
}

#[test]
fn schemes_have_their_published_sizes() {
    let sizes = [
        ("genia", 13),
        ("genia15", 15),
        ("scidtb", 26),
        ("scidtb-coarse", 17),
        ("covid19", 14),
        ("gum", 33),
        // The ten of the paper, the root's, and two for clauses.
        ("japanese", 13),
    ];
    for (name, size) in sizes {
        assert_eq!(Scheme::named(name).unwrap().relations.len(), size, "{name}");
    }
}

#[test]
fn every_relation_of_the_dependency_schemes_maps_to_the_others() {
    for source in ["scidtb", "covid19", "genia", "genia15", "gum", "japanese"].map(|name| Scheme::named(name).unwrap())
    {
        for target in ["genia", "genia15", "covid19", "scidtb-coarse"].map(|name| Scheme::named(name).unwrap()) {
            let mapping = source.mapping_to(target).unwrap();
            for relation in &source.relations {
                assert!(!relation.meaning.is_empty());
                assert!(
                    mapping.get(&relation.name).is_some(),
                    "{} of {} in {}",
                    relation.name,
                    source.name,
                    target.name
                );
            }
        }
    }
}

#[test]
fn mapping_to_genia_turns_stars_into_chains() {
    let mut document = typed("0 ROOT a; 1 joint b; 1 joint c; 1 elab-example d; 1 elab-example e");
    Scheme::named("scidtb").unwrap().mapping_to(Scheme::named("genia").unwrap()).unwrap().convert(&mut document);
    assert_eq!(arcs(&document), "0 Root; 1 Addition; 2 Addition; 1 Elaboration; 1 Elaboration");
}
