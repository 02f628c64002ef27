//! Edits a module's text so that it names the values it makes, counts the turns of its loops and finds `three`.
//!
//! No edit adds a line, so line numbers keep their meaning.

use oxc_ast::ast::*;
use oxc_ast_visit::{Visit, walk};
use oxc_span::{GetSpan, Span};

use crate::lines::Lines;

pub(crate) fn instrument(text: &str, program: &Program, lines: &Lines, three_url: &str) -> String {
    let mut editor = Editor { lines, three: serde_json::json!(three_url).to_string(), edits: Vec::new() };
    editor.visit_program(program);
    // At one offset, edits stay in the order of the walk: inner closings first, outer openings first.
    editor.edits.sort_by_key(|(span, _)| span.start);
    let (mut edited, mut done) = (String::new(), 0);
    for (span, replacement) in &editor.edits {
        edited.extend([&text[done..span.start as usize], replacement]);
        done = span.end as usize;
    }
    edited + &text[done..] + "\nvar __turns;"
}

struct Editor<'a> {
    lines: &'a Lines,
    three: String,
    edits: Vec<(Span, String)>,
}

impl Editor<'_> {
    fn insert(&mut self, at: u32, text: impl Into<String>) {
        self.edits.push((Span::empty(at), text.into()));
    }

    /// Visits `value`, which is about to be given a name.
    fn name(&mut self, name: Option<&str>, value: &Expression) {
        let Some(name) = name.filter(|name| name.len() > 2 && may_make_a_part(value)) else {
            return self.visit_expression(value);
        };
        self.insert(value.span().start, format!(" __plumbline.name({},", serde_json::json!(name)));
        self.visit_expression(value);
        self.insert(value.span().end, ")");
    }

    fn redirect(&mut self, specifier: &StringLiteral) {
        if specifier.value == "three" {
            self.edits.push((specifier.span, self.three.clone()));
        }
    }
}

/// Leaves out the calls that fill hot loops and never make anything worth a name.
fn may_make_a_part(value: &Expression) -> bool {
    match value.get_inner_expression() {
        Expression::CallExpression(call) => {
            !call.callee.as_member_expression().is_some_and(|member| member.object().is_specific_id("Math"))
        }
        Expression::NewExpression(new) => {
            !last_name(&new.callee).is_some_and(|class| class.starts_with("Vector") || class == "Color")
        }
        Expression::ConditionalExpression(choice) => may_make_a_part(&choice.consequent),
        _ => false,
    }
}

/// `b` of `b` or `a.b`.
pub(crate) fn last_name<'a>(expression: &'a Expression) -> Option<&'a str> {
    match expression.get_inner_expression() {
        Expression::Identifier(identifier) => Some(identifier.name.as_str()),
        Expression::StaticMemberExpression(member) => Some(member.property.name.as_str()),
        _ => None,
    }
}

impl<'a> Visit<'a> for Editor<'_> {
    fn visit_statement(&mut self, statement: &Statement<'a>) {
        let body = match statement {
            Statement::ForStatement(it) => it.body.span(),
            Statement::ForInStatement(it) => it.body.span(),
            Statement::ForOfStatement(it) => it.body.span(),
            Statement::WhileStatement(it) => it.body.span(),
            Statement::DoWhileStatement(it) => it.body.span(),
            _ => return walk::walk_statement(self, statement),
        };
        let line = self.lines.of(statement.span().start);
        self.insert(body.start, format!("{{if(!(--__turns>0))__turns=__plumbline.turn({line});"));
        walk::walk_statement(self, statement);
        self.insert(body.end, "}");
    }

    fn visit_variable_declarator(&mut self, it: &VariableDeclarator<'a>) {
        self.visit_binding_pattern(&it.id);
        if let Some(value) = &it.init {
            self.name(it.id.get_identifier_name().as_deref(), value);
        }
    }

    fn visit_assignment_expression(&mut self, it: &AssignmentExpression<'a>) {
        self.visit_assignment_target(&it.left);
        self.name(it.left.get_identifier_name().filter(|_| it.operator.is_assign()), &it.right);
    }

    fn visit_object_property(&mut self, it: &ObjectProperty<'a>) {
        self.visit_property_key(&it.key);
        self.name(it.key.static_name().as_deref(), &it.value);
    }

    fn visit_import_declaration(&mut self, it: &ImportDeclaration<'a>) {
        self.redirect(&it.source);
    }

    fn visit_export_all_declaration(&mut self, it: &ExportAllDeclaration<'a>) {
        self.redirect(&it.source);
    }

    fn visit_export_from_declaration(&mut self, it: &ExportFromDeclaration<'a>) {
        self.redirect(&it.source);
    }

    fn visit_import_expression(&mut self, it: &ImportExpression<'a>) {
        if let Expression::StringLiteral(specifier) = &it.source {
            self.redirect(specifier);
        }
        walk::walk_import_expression(self, it);
    }
}
