//! A study of tense shifts as one HTML page that needs no other file and no script.

mod picture;

pub use picture::picture;

use super::svg::{FONT_SIZE, SMALL_FONT_SIZE, Svg, escape, text_width};
use crate::tense::{Class, Relation, Report, Row, Selection, Table};

/// Longer tables of transitions are cut here; the heat map shows all.
const N_TRANSITIONS: usize = 12;
const BAR_WIDTH: f64 = 220.0;

pub fn page(report: &Report) -> String {
    let Report { selection, relations, shifts, reported_speech, distributions, across_senses, comparison } = report;
    let section =
        |table: &Table| format!("<section><h2>{}</h2>{}</section>\n", escape(&table.title), bars(table, selection));
    let distribution = |(index, table): (usize, &Table)| {
        let (open, title) = (if index == 0 { " open" } else { "" }, escape(&table.title));
        let (bars, map) = (bars(table, selection), heat_map(table));
        format!(
            "<details class=\"sense\"{open}><summary>{title}</summary>{bars}<div class=\"wide\">{map}</div></details>\n"
        )
    };
    let distributions: String =
        distributions.iter().filter(|table| !table.rows.is_empty()).enumerate().map(distribution).collect();
    let others: String = across_senses.iter().chain(comparison).chain([reported_speech]).map(section).collect();
    let n_tensed = shifts.rows[0].share.of;
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\
         <title>Tense shifts across discourse relations</title><style>\n{}</style></head><body>\n\
         <h1>Tense shifts across discourse relations</h1>\n\
         <p>{relations} relations ({}), of which {n_tensed} have a tense on both sides.</p>\n\
         <p class=\"note\">A whisker is Wilson's 95% interval, and a red mark the share compared with. <i>p</i> is from Fisher's \
         exact test, with Holm's correction within each table; * marks <i>p</i> &lt; 0.05. Open a row for examples.</p>\n\
         {}<section><h2>Transitions by sense</h2>\n{distributions}</section>\n{others}</body></html>\n",
        include_str!("shifts.css"),
        escape(&selection.to_string()),
        section(shifts),
    )
}

fn shown<'a>(table: &'a Table<'a>) -> &'a [Row<'a>] {
    let has_transitions = table.rows.iter().any(|row| row.transition.is_some());
    &table.rows[..table.rows.len().min(if has_transitions { N_TRANSITIONS } else { usize::MAX })]
}

/// The end of a chart's axis, which every whisker stays within.
fn scale(table: &Table) -> f64 {
    let extent = |row: &Row| row.share.interval.high.max(row.versus.map_or(0.0, |versus| versus.rate));
    let highest = shown(table).iter().filter(|row| row.share.of > 0).map(extent).fold(0.0, f64::max);
    if highest > 0.0 { (highest / 5.0).ceil() * 5.0 } else { 100.0 }
}

/// A bar chart whose rows open to show their examples.
fn bars(table: &Table, selection: &Selection) -> String {
    let (rows, scale) = (|| shown(table).iter(), scale(table));
    let row = |row: &Row| {
        let share = row.share;
        let rate = if share.of > 0 { format!("{:.1}", share.rate) } else { "–".to_owned() };
        let cells = [
            escape(&row.name),
            bar(row, scale),
            rate,
            format!("{:.1}–{:.1}", share.interval.low, share.interval.high),
            format!("{} / {}", share.count, share.of),
            row.versus.map(|versus| format!("{:.1}", versus.rate)).unwrap_or_default(),
            row.test.map(|test| escape(&test.to_string())).unwrap_or_default(),
        ];
        let examples: String = row.examples.iter().map(|relation| example(relation, selection)).collect();
        let mark = if row.test.is_some_and(|test| test.is_significant()) { " significant" } else { "" };
        let cells = spans(&cells);
        match examples.is_empty() {
            true => format!("<div class=\"row{mark}\">{cells}</div>\n"),
            false => format!("<details><summary class=\"row{mark}\">{cells}</summary><ul>{examples}</ul></details>\n"),
        }
    };
    let (axis, versus) = (format!("0 to {scale}%"), format!("% in {}", escape(&table.versus)));
    let header = spans(&["", &axis, "%", "95% interval", "count", &versus, "<i>p</i>"]);
    format!("<div class=\"wide\"><div class=\"row head\">{header}</div>\n{}</div>", rows().map(row).collect::<String>())
}

fn spans(cells: &[impl std::fmt::Display]) -> String {
    cells.iter().map(|cell| format!("<span>{cell}</span>")).collect()
}

fn bar(row: &Row, scale: f64) -> String {
    if row.share.of == 0 {
        return String::new();
    }
    let x = |rate: f64| rate / scale * BAR_WIDTH;
    let [end, low, high] = [row.share.rate, row.share.interval.low, row.share.interval.high].map(x);
    let versus = row.versus.map(|versus| format!("<path class=\"versus\" d=\"M{:.1} 0v18\"/>", x(versus.rate)));
    format!(
        "<svg width=\"{BAR_WIDTH}\" height=\"18\" aria-hidden=\"true\"><rect class=\"bar\" y=\"2\" width=\"{end:.1}\" height=\"14\"/>\
         <path class=\"whisker\" d=\"M{low:.1} 9H{high:.1}\"/>{}</svg>",
        versus.unwrap_or_default()
    )
}

fn example(relation: &Relation, selection: &Selection) -> String {
    let [first, second] = relation.arguments.each_ref().map(|argument| {
        let reported = if argument.is_reported { ", reported" } else { "" };
        format!("<p>{} <b>{}{reported}</b></p>", escape(&argument.text), selection.class(argument))
    });
    let (document, senses) = (escape(&relation.document), escape(&relation.senses.join(", ")));
    format!(
        "<li>{first}{second}<p class=\"note\">{document}, sentence {}. {senses}</p></li>",
        relation.arguments[0].sentence
    )
}

/// Arg1's class by Arg2's, for the classes that occur. Shade follows the square root of the count.
fn heat_map(table: &Table) -> String {
    const CELL: (f64, f64) = (40.0, 26.0);
    let cells = || table.rows.iter().filter_map(|row| Some((row.transition?, row.share)));
    let classes: Vec<Class> =
        Class::finite().filter(|&class| cells().any(|(one, _)| one.from == class || one.to == class)).collect();
    let longest = classes.iter().map(|class| text_width(&class.to_string(), SMALL_FONT_SIZE)).fold(0.0, f64::max);
    let (left, top) = (longest + 16.0, 0.7 * longest + 24.0);
    let most = cells().map(|(_, share)| share.count).max().unwrap_or(1);
    let mut svg = Svg::default();
    svg.anchored_text(left - 8.0, top - 8.0, "end", "small bold", "Arg1 ↓ Arg2 →");
    for (row, &from) in classes.iter().enumerate() {
        let (x, y) = (left + (row as f64 + 0.5) * CELL.0, top + row as f64 * CELL.1);
        svg.anchored_text(left - 8.0, y + 17.0, "end", "small", &from.to_string());
        svg.raw(format_args!(
            r#"<text class="small" transform="translate({x:.1} {:.1}) rotate(-45)">{from}</text>"#,
            top - 6.0
        ));
        for (column, &to) in classes.iter().enumerate() {
            let (x, (width, height)) = (left + column as f64 * CELL.0, CELL);
            let share = cells().find(|(one, _)| (one.from, one.to) == (from, to)).map(|(_, share)| share);
            let shade = share.map_or(0.03, |share| 0.1 + 0.55 * (share.count as f64 / most as f64).sqrt());
            let (colour, rate) = (if from == to { "" } else { " accent" }, share.map_or(0.0, |share| share.rate));
            svg.raw(format_args!(
                r#"<rect class="fill{colour}" opacity="{shade:.2}" x="{x:.1}" y="{y:.1}" width="{}" height="{}"><title>{from} → {to}: {rate:.1}%</title></rect>"#,
                width - 2.0,
                height - 2.0
            ));
            share.inspect(|share| svg.text(x + width / 2.0 - 1.0, y + 16.0, "small", &share.count.to_string()));
        }
    }
    let side = classes.len() as f64;
    svg.finish(left + side * CELL.0 + 0.7 * longest, top + side * CELL.1 + FONT_SIZE, &table.title)
}
