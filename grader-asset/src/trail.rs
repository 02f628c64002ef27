//! What the text says about each of its lines: the comments above, the function around and the words within.
//!
//! The capture script notes the lines on the call stack when a mesh is made, and the core binds parts by their labels.

use oxc_ast::ast::*;
use oxc_ast_visit::{Visit, walk};
use oxc_semantic::ScopeFlags;
use oxc_span::GetSpan;
use serde::Serialize;

use crate::instrument::last_name;
use crate::lines::Lines;

/// Only minified text has more on a line, and its labels mean nothing.
const LABELS_PER_LINE: usize = 16;
const HEADING_WORDS: usize = 4;
const LABEL_CHARACTERS: usize = 120;

#[derive(Debug, Clone, Serialize)]
pub(crate) struct Label {
    text: String,
    kind: Kind,
}

#[derive(Debug, Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    /// A string argument, or the list that a statement fills or walks.
    Word,
    Function,
    Comment,
}

/// Every label, and for each line, from 1, those in force.
pub(crate) fn labels(text: &str, program: &Program, lines: &Lines) -> (Vec<Label>, Vec<Vec<usize>>) {
    let by_line = vec![Vec::new(); lines.count() + 1];
    let mut reader = Reader { text, comments: &program.comments, lines, labels: Vec::new(), open: Vec::new(), by_line };
    reader.visit_program(program);
    (reader.labels, reader.by_line)
}

struct Reader<'a> {
    text: &'a str,
    comments: &'a [Comment],
    lines: &'a Lines,
    labels: Vec<Label>,
    /// The labels of the statements and the function around the one being read.
    open: Vec<usize>,
    by_line: Vec<Vec<usize>>,
}

impl Reader<'_> {
    fn label(&mut self, text: &str, kind: Kind) -> usize {
        self.labels.push(Label { text: text.trim().chars().take(LABEL_CHARACTERS).collect(), kind });
        self.labels.len() - 1
    }

    fn mark(&mut self, span: Span) {
        let newest = &self.open[self.open.len().saturating_sub(LABELS_PER_LINE)..];
        for line in self.lines.of(span.start)..=self.lines.of(span.end) {
            let marks = &mut self.by_line[line as usize];
            // A statement that follows another on one line adds to its labels.
            let added: Vec<_> = newest.iter().filter(|label| !marks.contains(label)).copied().collect();
            marks.extend(added);
            marks.truncate(LABELS_PER_LINE);
        }
    }

    /// Reads a function's body, which the comments around its definition do not describe.
    fn function(&mut self, name: &str, span: Span, read: impl FnOnce(&mut Self)) {
        let own = vec![self.label(name, Kind::Function)];
        let outer = std::mem::replace(&mut self.open, own);
        (self.lines.of(span.start)..=self.lines.of(span.end)).for_each(|line| self.by_line[line as usize].clear());
        self.mark(span);
        read(self);
        self.open = outer;
    }

    fn content(&self, comment: &Comment) -> &str {
        comment.content_span().source_text(self.text)
    }

    /// The first comment with words on the lines between two statements, and whether it is ruled like a heading.
    fn heading(&mut self, after: Option<u32>, before: u32) -> Option<(usize, bool)> {
        let earlier = &self.comments[..self.comments.partition_point(|comment| comment.span.end <= before)];
        let (mut first, mut edge) = (earlier.len(), before);
        while let Some(comment) = earlier[..first].last()
            && self.text[comment.span.end as usize..edge as usize].trim().is_empty()
            && after.is_none_or(|end| self.lines.of(comment.span.start) > self.lines.of(end))
        {
            (first, edge) = (first - 1, comment.span.start);
        }
        let run = &earlier[first..];
        let is_ruled = |text: &str| ["--", "==", "──", "══", "***", "##"].iter().any(|rule| text.contains(rule));
        let ruled = run.iter().any(|comment| is_ruled(self.content(comment)));
        let text = run.iter().map(|comment| self.content(comment)).find(|text| text.contains(char::is_alphabetic))?;
        let text = text.trim_matches(|letter: char| !letter.is_alphanumeric()).to_owned();
        Some((self.label(&text, Kind::Comment), ruled))
    }

    /// Whether a comment still speaks after the space between two statements. A sentence ends with its paragraph.
    fn outlasts_gap(&self, label: usize, after: Option<u32>, before: u32) -> bool {
        let clause = self.labels[label].text.split([',', ':', ';', '(']).next().unwrap_or_default();
        clause.split_whitespace().count() <= HEADING_WORDS
            || after.is_none_or(|end| self.lines.of(before) <= self.lines.of(end) + 1)
    }

    fn remark_after(&mut self, end: u32) -> Option<usize> {
        let comment = self.comments.get(self.comments.partition_point(|comment| comment.span.start < end))?;
        let text =
            (self.lines.of(comment.span.start) == self.lines.of(end)).then(|| self.content(comment).to_owned())?;
        Some(self.label(&text, Kind::Comment))
    }
}

/// The words of a statement that may say what it builds.
fn words<'a>(statement: &'a Statement) -> Vec<(&'a str, Kind)> {
    let word = |text| (text, Kind::Word);
    let (mut words, mut value) = match statement {
        Statement::ForOfStatement(it) => return last_name(&it.right).map(word).into_iter().collect(),
        Statement::ExpressionStatement(it) => (Vec::new(), Some(&it.expression)),
        Statement::VariableDeclaration(it) if it.declarations.len() == 1 => {
            let name = it.declarations[0].id.get_binding_identifier().map(|id| id.name.as_str());
            (name.map(word).into_iter().collect(), it.declarations[0].init.as_ref())
        }
        _ => return Vec::new(),
    };
    let mut is_geometry = false;
    loop {
        let (callee, arguments) = match value.map(Expression::get_inner_expression) {
            Some(Expression::CallExpression(call)) => (&call.callee, &call.arguments),
            Some(Expression::NewExpression(new)) => (&new.callee, &new.arguments),
            _ => return words,
        };
        match callee {
            Expression::StaticMemberExpression(it)
                if ["push", "forEach", "map"].contains(&it.property.name.as_str()) =>
            {
                words.extend(last_name(&it.object).map(word));
            }
            // What makes a mesh's geometry has returned by the time that the mesh is made.
            Expression::Identifier(it) if is_geometry || it.name.contains("Geo") => {
                words.push((it.name.as_str(), Kind::Function))
            }
            _ => {}
        }
        words.extend(arguments.iter().filter_map(|argument| match argument {
            Argument::StringLiteral(text) => Some(word(text.value.as_str())),
            _ => None,
        }));
        is_geometry = last_name(callee).is_some_and(|name| name.ends_with("Mesh"));
        value = arguments.first().and_then(Argument::as_expression);
    }
}

impl<'a> Visit<'a> for Reader<'_> {
    fn visit_statements(&mut self, statements: &oxc_allocator::Vec<'a, Statement<'a>>) {
        // A comment speaks for what follows until the next one; a ruled one, until the next ruled one.
        let (mut section, mut paragraph, mut previous_end) = (None, None, None);
        for statement in statements {
            let span = statement.span();
            match self.heading(previous_end, span.start) {
                Some((label, true)) => (section, paragraph) = (Some(label), None),
                Some((label, false)) => paragraph = Some(label),
                None => paragraph = paragraph.filter(|&label| self.outlasts_gap(label, previous_end, span.start)),
            }
            let depth = self.open.len();
            let remark = self.remark_after(span.end);
            self.open.extend([section, paragraph, remark].into_iter().flatten());
            self.visit_statement(statement);
            self.open.truncate(depth);
            previous_end = Some(span.end);
        }
    }

    fn visit_statement(&mut self, statement: &Statement<'a>) {
        let depth = self.open.len();
        for (word, kind) in words(statement).into_iter().take(LABELS_PER_LINE) {
            let label = self.label(word, kind);
            self.open.push(label);
        }
        self.mark(statement.span());
        walk::walk_statement(self, statement);
        self.open.truncate(depth);
    }

    fn visit_function(&mut self, it: &Function<'a>, flags: ScopeFlags) {
        match &it.id {
            Some(id) => self.function(&id.name, it.span, |reader| walk::walk_function(reader, it, flags)),
            None => walk::walk_function(self, it, flags),
        }
    }

    fn visit_variable_declarator(&mut self, it: &VariableDeclarator<'a>) {
        match (it.id.get_identifier_name(), &it.init) {
            (Some(name), Some(value)) if value.is_function() => {
                self.function(&name, value.span(), |reader| reader.visit_expression(value));
            }
            _ => walk::walk_variable_declarator(self, it),
        }
    }

    fn visit_method_definition(&mut self, it: &MethodDefinition<'a>) {
        let name = it.key.static_name().unwrap_or_default();
        self.function(&name, it.span, |reader| walk::walk_method_definition(reader, it));
    }
}
