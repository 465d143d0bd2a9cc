//! A suite from a treebank's traces, by patterns alone: the grammar's conversion plays no part, so it can be checked.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;
use std::path::Path;

use serde::Deserialize;
use toml::Spanned;

use super::{Construction, Dependency, Item, Relation};
use crate::corpus::{self, Error, Location};
use crate::pattern::{Budget, Exhausted, Match, Pattern, Search};
use crate::penn;
use crate::tree::{NodeId, Tree};

/// The patterns that find gaps, their roles and the heads of phrases. `grammars/english-suite.toml` explains them.
pub struct Extractor {
    heads: Vec<Pattern>,
    constructions: Vec<(Construction, Pattern, Vec<Role>)>,
}

#[derive(Clone)]
struct Role {
    label: Relation,
    gap: Pattern,
    head_tag: Option<Pattern>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Rules {
    heads: Vec<Spanned<String>>,
    #[serde(default)]
    definitions: BTreeMap<String, String>,
    construction: Vec<ConstructionRule>,
    role: BTreeMap<String, Vec<RoleRule>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ConstructionRule {
    name: Construction,
    gap: Spanned<String>,
    roles: Vec<Spanned<String>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct RoleRule {
    label: Relation,
    gap: Spanned<String>,
    head_tag: Option<Spanned<String>>,
}

impl Extractor {
    /// The built-in patterns, for English treebanks in the Penn style.
    pub fn english() -> Self {
        Self::parse("english-suite.toml", include_str!("../../grammars/english-suite.toml"))
            .expect("the rules are valid")
    }

    pub fn parse(file: &str, text: &str) -> Result<Self, Error> {
        let rules: Rules = corpus::from_toml(file, text)?;
        let fault = |at: &Spanned<String>, message| Location::in_text(file, text, at.span().start).error(message);
        let compile = |source: &Spanned<String>, names: &[&str]| {
            let expand = |text: String, (name, body): (&String, &String)| text.replace(&format!("{{{name}}}"), body);
            // Going backwards lets a definition use those that come before it in the alphabet.
            let expanded = rules.definitions.iter().rev().fold(source.get_ref().clone(), expand);
            let pattern =
                Pattern::new(&expanded).map_err(|error| fault(source, format!("{error}, in `{expanded}`")))?;
            match names.is_empty() || names.iter().any(|name| pattern.name_index(name).is_some()) {
                true => Ok(pattern),
                false => Err(fault(source, format!("this pattern must name a node `{}`", names.join("` or `")))),
            }
        };
        let compile_role = |RoleRule { label, gap, head_tag }: &RoleRule| {
            let head_tag = head_tag.as_ref().map(|tag| compile(tag, &[])).transpose()?;
            Ok(Role { label: *label, gap: compile(gap, &["head", "dependent"])?, head_tag })
        };
        let mut constructions = Vec::new();
        for ConstructionRule { name, gap, roles: names } in &rules.construction {
            let mut roles = Vec::new();
            for name in names {
                let unknown = || fault(name, format!("there is no role `{}`", name.get_ref()));
                let group = rules.role.get(name.get_ref()).ok_or_else(unknown)?;
                roles.extend(group.iter().map(compile_role).collect::<Result<Vec<_>, Error>>()?);
            }
            constructions.push((*name, compile(gap, &["filler"])?, roles));
        }
        let heads = rules.heads.iter().map(|head| compile(head, &["head"])).collect::<Result<_, _>>()?;
        Ok(Self { heads, constructions })
    }

    /// An item for each construction that has a dependency in the tree.
    pub fn extract(&self, tree: &Tree, location: Location) -> Result<Vec<Item>, Error> {
        let words: Vec<NodeId> = penn::word_nodes(tree, tree.root()).collect();
        let mut positions = vec![None; tree.arena_len()];
        words.iter().enumerate().for_each(|(position, word)| positions[word.index()] = Some(position));
        let mut finder = Finder { extractor: self, tree, words: &words, positions, budget: Budget::default() };
        let found = finder.dependencies().map_err(|error| location.clone().error(error))?;
        let item = |(construction, dependencies): (_, BTreeSet<_>)| Item {
            construction,
            source: source_name(&location).to_owned(),
            tokens: words.iter().map(|&word| tree.label(word).to_owned()).collect(),
            dependencies: dependencies.into_iter().collect(),
        };
        Ok(found.into_iter().map(item).collect())
    }
}

/// What an item calls the file that its sentence came from.
pub(super) fn source_name(location: &Location) -> &str {
    Path::new(&*location.file).file_name().and_then(|name| name.to_str()).unwrap_or(&location.file)
}

struct Finder<'a> {
    extractor: &'a Extractor,
    tree: &'a Tree,
    words: &'a [NodeId],
    /// Each word's position, by [`NodeId::index`].
    positions: Vec<Option<usize>>,
    budget: Budget,
}

impl Finder<'_> {
    fn dependencies(&mut self) -> Result<BTreeMap<Construction, BTreeSet<Dependency>>, Exhausted> {
        let tree = self.tree;
        let mut found: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
        for gap in tree.preorder(tree.root()) {
            let mut is_taken = false;
            for (construction, pattern, roles) in &self.extractor.constructions {
                if is_taken && construction.is_published() {
                    continue;
                }
                let Some(gap_match) = pattern.match_at(tree, gap, &mut self.budget)? else { continue };
                let Some(filler) = named(pattern, &gap_match, "filler") else { continue };
                let links = self.links(gap, filler, roles)?;
                if !links.is_empty() {
                    let dependency = |((head, dependent), label)| Dependency { head, dependent, label };
                    found.entry(*construction).or_default().extend(links.into_iter().map(dependency));
                    is_taken |= construction.is_published();
                }
            }
        }
        Ok(found)
    }

    fn links(
        &mut self,
        gap: NodeId,
        filler: NodeId,
        roles: &[Role],
    ) -> Result<BTreeMap<(usize, usize), Relation>, Exhausted> {
        let mut links = BTreeMap::new();
        for role in roles {
            for found in self.matches(&role.gap, gap)? {
                let mut heads_of = |name| self.heads(named(&role.gap, &found, name).unwrap_or(filler));
                let (heads, dependents) = (heads_of("head")?, heads_of("dependent")?);
                for head in heads {
                    let tag = self.tree.parent(self.words[head]);
                    if let (Some(pattern), Some(tag)) = (&role.head_tag, tag)
                        && !pattern.is_match_at(self.tree, tag, &mut self.budget)?
                    {
                        continue;
                    }
                    for &dependent in dependents.iter().filter(|&&dependent| dependent != head) {
                        links.entry((head, dependent)).or_insert(role.label);
                    }
                }
            }
        }
        Ok(links)
    }

    /// The positions of the words that head a phrase.
    fn heads(&mut self, phrase: NodeId) -> Result<Vec<usize>, Exhausted> {
        let (mut pending, mut seen, mut words) = (vec![phrase], BTreeSet::new(), Vec::new());
        while let Some(node) = pending.pop() {
            if !seen.insert(node) {
                continue;
            }
            words.extend(self.positions[node.index()]);
            for pattern in &self.extractor.heads {
                let matches = self.matches(pattern, node)?;
                pending.extend(matches.iter().filter_map(|found| named(pattern, found, "head")));
                if !matches.is_empty() {
                    break;
                }
            }
        }
        Ok(words)
    }

    fn matches(&mut self, pattern: &Pattern, node: NodeId) -> Result<Vec<Match>, Exhausted> {
        let mut matches = Vec::new();
        Search::new(pattern, self.tree, &mut self.budget).at(node, |found| {
            matches.push(found.clone());
            ControlFlow::Continue(())
        })?;
        Ok(matches)
    }
}

fn named(pattern: &Pattern, found: &Match, name: &str) -> Option<NodeId> {
    found.named(pattern.name_index(name)?)
}
