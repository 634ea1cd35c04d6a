package gajah.sql.command.relation;

import gajah.sql.analyze.SupportFunction;
import gajah.sql.catalog.Auxiliary.EventTrigger;
import gajah.sql.catalog.Trigger;
import gajah.sql.command.common.Errors;
import gajah.sql.command.common.Names;
import gajah.sql.command.common.SchemaEvents;
import gajah.sql.context.Context;
import gajah.sql.routine.Routine;
import gajah.sql.syntax.tree.AuxiliaryCommand;
import gajah.sql.type.Types;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** CREATE EVENT TRIGGER. */
final class EventTriggers {
    private EventTriggers() {}

    static void create(Context context, AuxiliaryCommand.CreateEventTrigger create) {
        context.access().requireSuperuser("create an event trigger");
        Errors.refuseIf(create.event().equals("login"), "an event trigger on login");
        if (Arrays.stream(SchemaEvents.Event.values())
                .noneMatch(event -> event.label().equals(create.event()))) {
            throw new DatabaseException(
                    SqlState.SYNTAX_ERROR, "unrecognized event name " + Errors.quote(create.event()));
        }
        List<String> tags =
                create.tags().stream().map(tag -> tag.toUpperCase(Locale.ROOT)).toList();
        tags.forEach(tag -> checkTag(tag, create.event().equals(SchemaEvents.Event.TABLE_REWRITE.label())));
        new Auxiliaries(context).claim(0, EventTrigger.KIND, "", create.name());
        Routine function = SupportFunction.exact(context, create.function(), List.of());
        if (function.resultType() != Types.EVENT_TRIGGER) {
            throw new DatabaseException(
                    SqlState.INVALID_OBJECT_DEFINITION,
                    "function " + create.function() + " must return type event_trigger");
        }
        Names names = new Names(context);
        names.lockReferenced(function.oid());
        context.sessionCatalog()
                .put(new EventTrigger(
                        names.newOid(), create.name(), create.event(), function.oid(), Trigger.Firing.ORIGIN, tags));
    }

    private static void checkTag(String tag, boolean ofRewrite) {
        if (!SchemaEvents.fires(tag)
                && !tag.matches("(CREATE|ALTER|DROP) (DATABASE|ROLE|TABLESPACE|EVENT TRIGGER)|TRUNCATE TABLE|VACUUM")) {
            throw new DatabaseException(
                    SqlState.SYNTAX_ERROR,
                    "filter value " + Errors.quote(tag) + " not recognized for filter variable \"tag\"");
        }
        Errors.refuseIf(
                ofRewrite ? !tag.matches("ALTER (TABLE|TYPE|MATERIALIZED VIEW)") : !SchemaEvents.fires(tag),
                "such an event trigger for " + tag);
    }
}
