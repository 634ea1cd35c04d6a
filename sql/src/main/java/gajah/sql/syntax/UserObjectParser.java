package gajah.sql.syntax;

import gajah.sql.syntax.tree.AlterAction;
import gajah.sql.syntax.tree.Definition;
import gajah.sql.syntax.tree.QualifiedName;
import gajah.sql.syntax.tree.TypeName;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The aggregates, operators and casts that users add. */
final class UserObjectParser {
    private UserObjectParser() {}

    static Definition createAggregate(TokenStream in, boolean orReplace) {
        in.expect("aggregate");
        QualifiedName name = CallParser.functionName(in);
        // The old form has one list, in which BASETYPE gives the argument.
        List<Definition.FunctionParameter> parameters = in.peek(2).is("=") ? null : aggregateParameters(in);
        return new Definition.CreateAggregate(
                name, orReplace, parameters, in.parenthesized(UserObjectParser::attribute));
    }

    static Definition.Signature aggregateSignature(TokenStream in) {
        return new Definition.Signature(CallParser.functionName(in), aggregateParameters(in));
    }

    private static List<Definition.FunctionParameter> aggregateParameters(TokenStream in) {
        in.expect("(");
        List<Definition.FunctionParameter> parameters =
                in.accept("*") || in.at("order") ? List.of() : in.list(FunctionParser::parameter);
        in.refuse("order", "a user-defined ordered-set aggregate");
        in.expect(")");
        return parameters;
    }

    static Definition createOperator(TokenStream in) {
        in.expect("operator");
        return new Definition.CreateOperator(operatorName(in), in.parenthesized(UserObjectParser::attribute));
    }

    static Definition dropOperator(TokenStream in) {
        in.expect("operator");
        boolean ifExists = in.ifExists();
        return new Definition.DropOperator(in.list(UserObjectParser::operatorSignature), ifExists, in.cascade());
    }

    /** The source and the target, as the operands of an operator with no name. */
    static Definition.OperatorSignature castSignature(TokenStream in) {
        QualifiedName none = QualifiedName.of("", in.position());
        in.expect("(");
        return new Definition.OperatorSignature(none, TypeParser.typeName(in), castTarget(in));
    }

    static Definition.OperatorSignature operatorSignature(TokenStream in) {
        QualifiedName name = operatorName(in);
        in.expect("(");
        TypeName left = operand(in);
        if (in.at(")")) {
            throw TokenStream.invalid("missing argument", in.position())
                    .hint("Use NONE to denote the missing argument of a unary operator.");
        }
        in.expect(",");
        TypeName right = operand(in);
        in.expect(")");
        return new Definition.OperatorSignature(name, left, right);
    }

    private static @Nullable TypeName operand(TokenStream in) {
        return in.accept("none") ? null : TypeParser.typeName(in);
    }

    static QualifiedName operatorName(TokenStream in) {
        int position = in.position();
        List<String> parts = new ArrayList<>();
        while (in.peek().isName()) {
            parts.add(in.name());
            in.expect(".");
        }
        parts.add(in.take(in.peek().kind() == Token.Kind.OPERATOR));
        return TokenStream.qualify(parts, position);
    }

    static Definition createCast(TokenStream in) {
        in.expect("cast", "(");
        TypeName source = TypeParser.typeName(in);
        TypeName target = castTarget(in);
        boolean without = in.expectOneOf("with", "without").equals("without");
        boolean throughText = !without && in.accept("inout");
        if (!throughText) {
            in.expect("function");
        }
        Definition.Signature function = without || throughText ? null : FunctionParser.signature(in);
        return new Definition.CreateCast(
                source,
                target,
                function,
                throughText,
                in.accept("as") ? in.expectOneOf("implicit", "assignment") : "explicit");
    }

    static Definition dropCast(TokenStream in) {
        in.expect("cast");
        boolean ifExists = in.ifExists();
        in.expect("(");
        return new Definition.DropCast(TypeParser.typeName(in), castTarget(in), ifExists, in.cascade());
    }

    private static TypeName castTarget(TokenStream in) {
        in.expect("as");
        TypeName target = TypeParser.typeName(in);
        in.expect(")");
        return target;
    }

    static Definition createCollation(TokenStream in) {
        in.expect("collation");
        boolean ifNotExists = in.ifNotExists();
        QualifiedName name = in.qualifiedName();
        int position = in.position();
        return new Definition.Define(
                Definition.Define.Kind.COLLATION,
                name,
                ifNotExists,
                in.accept("from")
                        ? List.of(new Definition.Attribute(
                                "from", new TypeName(in.qualifiedName(), List.of(), 0, false, false), null, position))
                        : in.parenthesized(UserObjectParser::attribute));
    }

    static Definition alterCollation(TokenStream in) {
        QualifiedName name = in.qualifiedName();
        AlterAction action = AlterParser.objectAction(in);
        if (action == null) {
            in.expect("refresh", "version");
        }
        return new Definition.AlterCollation(name, action);
    }

    static Definition.Attribute attribute(TokenStream in) {
        int position = in.position();
        String name = in.label();
        if (!in.accept("=")) {
            return new Definition.Attribute(name, null, null, position);
        }
        Token token = in.peek();
        if (token.isString()) {
            return new Definition.Attribute(name, null, in.string(), position);
        }
        if (token.isNumber() || ((token.is("-") || token.is("+")) && in.peek(1).isNumber())) {
            return new Definition.Attribute(
                    name, null, PrimaryParser.signedNumber(in).text(), position);
        }
        if (token.kind() == Token.Kind.OPERATOR || in.at("operator", "(")) {
            return new Definition.Attribute(
                    name, null, ExpressionParser.operator(in).toString(), position);
        }
        if (in.at("true") || in.at("none") || in.at("false") || in.at("on")) {
            return new Definition.Attribute(name, null, in.label(), position);
        }
        return new Definition.Attribute(name, TypeParser.parameterType(in), null, position);
    }
}
