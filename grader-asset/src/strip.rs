//! Takes the types out of a module. Nothing is checked or repaired.

use std::path::Path;

use oxc_allocator::Allocator;
use oxc_ast::ast::*;
use oxc_ast_visit::{Visit, walk};
use oxc_codegen::{Codegen, CodegenOptions, CommentOptions};
use oxc_diagnostics::OxcDiagnostic;
use oxc_parser::Parser;
use oxc_semantic::SemanticBuilder;
use oxc_span::{GetSpan, SourceType};
use oxc_transformer::{TransformOptions, Transformer};

use crate::instrument::instrument;
use crate::lines::Lines;
use crate::source::{Mention, Prepared, Source};
use crate::trail;

/// A reply of 64,000 tokens has about a quarter of a megabyte.
const MAX_SOURCE_BYTES: usize = 4 << 20;

/// Makes a TypeScript or JavaScript module ready to run.
pub fn prepare(text: &str) -> Prepared {
    strip(text)
        .unwrap_or_else(|error| Prepared { module: None, source: Source { error: Some(error), ..Source::default() } })
}

fn strip(text: &str) -> Result<Prepared, Mention> {
    if text.len() > MAX_SOURCE_BYTES {
        return Err(Mention { text: format!("it is longer than {} MiB", MAX_SOURCE_BYTES >> 20), line: None });
    }
    let (allocator, lines) = (Allocator::default(), Lines::new(text));
    let original = parse(&allocator, text, &lines)?;
    let (labels, labels_by_line) = trail::labels(text, &original, &lines);

    let edited = instrument(text, &original);
    let lines = Lines::new(&edited);
    let mut program = parse(&allocator, &edited, &lines)?;
    let analysis = SemanticBuilder::new().with_check_syntax_error(true).with_enum_eval(true).build(&program);
    first_error(analysis.diagnostics, &lines)?;
    let (scoping, options) = (analysis.semantic.into_scoping(), TransformOptions::default());
    let stripped =
        Transformer::new(&allocator, Path::new("asset.ts"), &options).build_with_scoping(scoping, &mut program);
    first_error(stripped.diagnostics, &lines)?;

    let mut imports = Imports { lines: &lines, source: Source { labels, ..Source::default() } };
    imports.visit_program(&program);
    let mut source = imports.source;

    let source_map_path = Some("asset.ts".into());
    let options = CodegenOptions { comments: CommentOptions::disabled(), source_map_path, ..CodegenOptions::default() };
    let printed = Codegen::new().with_options(options).build(&program);
    for token in printed.map.iter().flat_map(|map| map.get_tokens()) {
        let line = token.get_src_line() + 1;
        while source.lines.len() <= token.get_dst_line() as usize {
            source.lines.push((line, labels_by_line.get(line as usize).cloned().unwrap_or_default()));
        }
    }
    let module = source.foreign.is_empty().then_some(printed.code);
    Ok(Prepared { module, source })
}

fn parse<'a>(allocator: &'a Allocator, text: &'a str, lines: &Lines) -> Result<Program<'a>, Mention> {
    let parsed = Parser::new(allocator, text, SourceType::ts().with_module(true)).parse();
    first_error(parsed.diagnostics, lines).map(|()| parsed.program)
}

fn first_error(diagnostics: impl IntoIterator<Item = OxcDiagnostic>, lines: &Lines) -> Result<(), Mention> {
    // What only TypeScript's checker objects to has a code, and still runs.
    let stops =
        |it: &OxcDiagnostic| it.severity == oxc_diagnostics::Severity::Error && it.code.scope.as_deref() != Some("TS");
    diagnostics.into_iter().find(stops).map_or(Ok(()), |error| {
        let offset = error.labels.iter().map(|label| label.offset()).max();
        Err(Mention { text: error.message.to_string(), line: offset.map(|offset| lines.of(offset)) })
    })
}

struct Imports<'a> {
    lines: &'a Lines,
    source: Source,
}

impl Imports<'_> {
    fn mention(&self, text: &str, span: Span) -> Mention {
        Mention { text: text.to_owned(), line: Some(self.lines.of(span.start)) }
    }

    fn note(&mut self, specifier: &StringLiteral) {
        if specifier.value != "three" {
            self.source.foreign.push(self.mention(&specifier.value, specifier.span));
        }
    }
}

impl<'a> Visit<'a> for Imports<'_> {
    fn visit_import_declaration(&mut self, it: &ImportDeclaration<'a>) {
        self.note(&it.source);
        for specifier in it.specifiers.iter().flatten() {
            let name = match specifier {
                ImportDeclarationSpecifier::ImportSpecifier(named) => named.imported.name().as_str(),
                ImportDeclarationSpecifier::ImportDefaultSpecifier(_) => "default",
                ImportDeclarationSpecifier::ImportNamespaceSpecifier(_) => continue,
            };
            self.source.imported.push(self.mention(name, specifier.span()));
        }
    }

    fn visit_export_all_declaration(&mut self, it: &ExportAllDeclaration<'a>) {
        self.note(&it.source);
    }

    fn visit_export_from_declaration(&mut self, it: &ExportFromDeclaration<'a>) {
        self.note(&it.source);
    }

    fn visit_import_expression(&mut self, it: &ImportExpression<'a>) {
        match &it.source {
            Expression::StringLiteral(specifier) => self.note(specifier),
            computed => self.source.foreign.push(self.mention("(a computed name)", computed.span())),
        }
        walk::walk_import_expression(self, it);
    }
}
