//! Edits a module's text so that it names the objects it makes, and can spread long lists.
//!
//! No edit adds a line, so line numbers keep their meaning. The names that it adds end in a hash of the text, so the
//! module cannot spell them; `js/disguise.js` takes them out of what its functions print as.

use std::hash::{DefaultHasher, Hash, Hasher};

use oxc_ast::ast::*;
use oxc_ast_visit::{Visit, walk};
use oxc_span::{GetSpan, Span};

/// The functions that `js/spread.js` can call with any number of arguments.
const TAKE_LONG_LISTS: [&str; 5] = ["push", "unshift", "max", "min", "fromCharCode"];

pub(crate) fn instrument(text: &str, program: &Program) -> String {
    let mut hasher = DefaultHasher::new();
    text.hash(&mut hasher);
    let id = format!("{:016x}", hasher.finish());
    let mut editor = Editor { text, id: &id, edits: Vec::new() };
    if let Some(first) = program.body.first() {
        let hooks = format!(";var [_name{id},_spread{id},_apply{id},_value{id}]=globalThis.__plumbline.take();");
        editor.insert(first.span().start, hooks);
    }
    editor.visit_program(program);
    // At one offset, edits stay in the order of the walk: inner closings first, outer openings first.
    editor.edits.sort_by_key(|(span, _)| span.start);
    let (mut edited, mut done) = (String::new(), 0);
    for (span, replacement) in &editor.edits {
        edited.extend([&text[done..span.start as usize], replacement]);
        done = span.end as usize;
    }
    edited + &text[done..]
}

struct Editor<'a> {
    text: &'a str,
    id: &'a str,
    edits: Vec<(Span, String)>,
}

impl Editor<'_> {
    fn insert(&mut self, at: u32, text: impl Into<String>) {
        self.edits.push((Span::empty(at), text.into()));
    }

    /// Replaces all of a span but its line ends.
    fn replace(&mut self, span: Span, text: &str) {
        let line_ends = span.source_text(self.text).matches(['\n', '\r', '\u{2028}', '\u{2029}']);
        self.edits.push((span, [text].into_iter().chain(line_ends).collect()));
    }

    /// Visits `value`, which is about to be given a name. Hot loops make numbers, and those cost no call.
    fn name(&mut self, name: Option<&str>, value: &Expression) {
        let Some(name) = name.filter(|name| name.len() > 2 && may_make_a_part(value)) else {
            return self.visit_expression(value);
        };
        let (id, site, name) = (self.id, self.edits.len(), serde_json::json!(name));
        self.insert(value.span().start, format!("(typeof(_value{id}="));
        self.visit_expression(value);
        self.insert(value.span().end, format!(r#")=="object"?_name{id}({site},{name},_value{id}):_value{id})"#));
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
    fn visit_call_expression(&mut self, it: &CallExpression<'a>) {
        let (Expression::StaticMemberExpression(callee), Some(first)) = (&it.callee, it.arguments.first()) else {
            return walk::walk_call_expression(self, it);
        };
        let method = callee.property.name.as_str();
        let spreads = TAKE_LONG_LISTS.contains(&method) && it.arguments.iter().any(Argument::is_spread);
        let applies = method == "apply" && last_name(&callee.object).is_some_and(|it| TAKE_LONG_LISTS.contains(&it));
        let head = Span::new(it.span.start, first.span().start);
        if !(spreads || applies) || callee.object.is_super() || head.source_text(self.text).contains("?.") {
            return walk::walk_call_expression(self, it);
        }
        let (helper, between, end) =
            if spreads { ("spread", format!(",{method:?},["), "])") } else { ("apply", ",".to_owned(), ")") };
        self.insert(it.span.start, format!(" _{helper}{}(", self.id));
        self.visit_expression(&callee.object);
        self.replace(Span::new(callee.object.span().end, head.end), &between);
        self.visit_arguments(&it.arguments);
        self.replace(Span::new(it.span.end - 1, it.span.end), end);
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
}
