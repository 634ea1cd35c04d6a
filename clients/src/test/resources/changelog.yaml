databaseChangeLog:
  - changeSet:
      id: people
      author: test
      changes:
        - createSequence: {sequenceName: badge_numbers, startValue: 10, incrementBy: 5}
        - createTable:
            tableName: teams
            remarks: who works together
            columns:
              - column: {name: id, type: bigint, autoIncrement: true, constraints: {primaryKey: true}}
              - column: {name: name, type: varchar(50), constraints: {nullable: false, unique: true}}
        - createTable:
            tableName: people
            columns:
              - column: {name: id, type: uuid, defaultValueComputed: gen_random_uuid(), constraints: {primaryKey: true}}
              - column: {name: team, type: bigint}
              - column: {name: badge, type: int, defaultValueSequenceNext: badge_numbers}
              - column: {name: name, type: varchar(20), defaultValue: nobody}
              - column: {name: pay, type: 'decimal(8,2)', defaultValueNumeric: 1.5}
              - column: {name: active, type: boolean, defaultValueBoolean: true}
              - column: {name: joined, type: datetime}
        - addForeignKeyConstraint:
            {constraintName: in_team, baseTableName: people, baseColumnNames: team, referencedTableName: teams,
             referencedColumnNames: id, onDelete: CASCADE}
        - insert: {tableName: teams, columns: [{column: {name: name, value: core}}]}
        - insert: {tableName: people, columns: [{column: {name: team, valueNumeric: 1}}]}
      rollback:
        - dropTable: {tableName: people}
  - changeSet:
      id: first
      author: test
      changes:
        - tagDatabase: {tag: first}
  - changeSet:
      id: renames
      author: test
      preConditions:
        - tableExists: {tableName: people}
        - foreignKeyConstraintExists: {foreignKeyName: in_team, foreignKeyTableName: people}
        - not: [{columnExists: {tableName: people, columnName: full_name}}]
      changes:
        - renameColumn: {tableName: people, oldColumnName: name, newColumnName: full_name}
        - addNotNullConstraint: {tableName: people, columnName: joined, defaultNullValue: '2026-01-01'}
        - createIndex: {indexName: people_by_name, tableName: people, columns: [{column: {name: full_name}}]}
        - createView: {viewName: roster, selectQuery: 'select full_name, badge from people'}
