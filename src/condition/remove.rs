//! Taking links and events out. A condition goes with its last link, unless something else refers to it.

use super::Document;
use crate::brat::{self, Body};

impl Document {
    /// The annotations without one link of an event, both given by index.
    pub fn without_link(&self, event: usize, link: usize) -> Option<brat::Document> {
        let link = self.events.get(event)?.links.get(link)?;
        let condition = &self.conditions[link.condition].id;
        let mut line = self.brat.located().find(|(_, location)| *location == link.location)?.0.clone();
        let mut brat = self.brat.clone();
        if let Body::Event { arguments, .. } = &mut line.body {
            arguments.retain(|argument| argument.target != *condition || !argument.role.starts_with(&self.types.link));
            brat.replace(line);
        } else {
            brat.remove(&line.id);
        }
        remove_if_unused(&mut brat, condition);
        Some(brat)
    }

    /// The annotations without an event or a condition, and without its links.
    pub fn without(&self, id: &str) -> brat::Document {
        let mut brat = self.brat.clone();
        brat.remove(id);
        if let Some(Body::Event { trigger, .. }) = self.brat.by_id().get(id).map(|line| &line.body) {
            remove_if_unused(&mut brat, trigger);
        }
        for condition in self.events.iter().filter(|event| event.id == id).flat_map(|event| self.conditions_of(event)) {
            remove_if_unused(&mut brat, &condition.id);
        }
        brat
    }
}

fn remove_if_unused(brat: &mut brat::Document, id: &str) {
    if brat.annotations().all(|annotation| !annotation.targets().contains(&id)) {
        brat.remove(id);
    }
}
