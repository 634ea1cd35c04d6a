package gajah.sql.command;

import gajah.sql.command.access.Belongings;
import gajah.sql.command.access.DefaultGrants;
import gajah.sql.command.access.Grants;
import gajah.sql.command.access.Memberships;
import gajah.sql.command.access.Policies;
import gajah.sql.command.common.SettingCommands;
import gajah.sql.context.Context;
import gajah.sql.syntax.tree.AccessCommand;

/** Runs the statements on roles, privileges and policies. Each checks the session's rights for itself. */
final class AccessCommands {
    private AccessCommands() {}

    static void run(Context context, AccessCommand command) {
        switch (command) {
            case AccessCommand.CreateRole create -> new Roles(context).create(create);
            case AccessCommand.AlterRole alter -> new Roles(context).alter(alter);
            case AccessCommand.RenameRole rename -> new Roles(context).rename(rename);
            case AccessCommand.SetForRole set -> new Roles(context).configure(set);
            case AccessCommand.DropRole drop -> new Roles(context).drop(drop);
            case AccessCommand.CommentOnRole comment -> new Roles(context).comment(comment);
            case AccessCommand.GrantRole grant -> new Memberships(context).run(grant);
            case AccessCommand.Grant grant -> new Grants(context, grant.grants()).run(grant);
            case AccessCommand.AlterDefaultPrivileges alter -> new DefaultGrants(context).alter(alter);
            case AccessCommand.ReassignOwned reassign -> new Belongings(context).reassign(reassign);
            case AccessCommand.CreatePolicy create -> new Policies(context).create(create);
            case AccessCommand.AlterPolicy alter -> new Policies(context).alter(alter);
            case AccessCommand.DropPolicy drop -> new Policies(context).drop(drop);
            case AccessCommand.CommentOnPolicy comment -> new Policies(context).comment(comment);
            case AccessCommand.AlterSystem alter -> SettingCommands.alterSystem(context, alter.change());
            case AccessCommand.DropOwned drop -> new Belongings(context).drop(drop);
        }
    }
}
