import assert from 'node:assert/strict';
import { once } from 'node:events';
import { after, test } from 'node:test';
import pg from 'pg';

const pool = new pg.Pool({ connectionString: process.env.DATABASE_URL, max: 4 });
after(() => pool.end());

async function withClient(work) {
  const client = await pool.connect();
  try {
    await work(client);
  } finally {
    client.release();
  }
}

test('values go in as untyped parameters and come back parsed', async () => {
  await pool.query(`create table every (id serial primary key, big int8, price numeric(6, 2), ratio float8, name text,
      ok bool, at timestamptz, doc jsonb, tags text[], grid int[], bytes bytea, wait interval, nothing uuid)`);
  const row = {
    big: '9007199254740993', price: '12.50', ratio: 0.1, name: "ünï'code", ok: true, at: new Date('2026-05-06T07:08:09.123Z'),
    doc: { a: [1, null] }, tags: ['a,b', null, '"'], grid: [[1, 2], [3, 4]], bytes: Buffer.from([0, 255]), nothing: null,
  };
  const names = Object.keys(row);
  const { rows, rowCount, command } = await pool.query(
    `insert into every (${names}, wait) values (${names.map((_, n) => `$${n + 1}`)}, '1 day 2 hours') returning *`,
    Object.values(row));
  const { id, wait, ...rest } = rows[0];
  assert.deepEqual([command, rowCount, id, wait.days, wait.hours], ['INSERT', 1, 1, 1, 2]);
  assert.deepEqual(rest, row);
});

test('a named statement infers its parameters and is used again', () => withClient(async (client) => {
  const text = 'select n from generate_series(1, 9) n where n = any($1) order by n desc limit $2';
  for (const limit of [1, 2]) {
    const { rows } = await client.query({ name: 'some', text, values: [[2, 4, 6], limit], rowMode: 'array' });
    assert.deepEqual(rows.flat(), [6, 4].slice(0, limit));
  }
}));

test('errors carry their fields, and a savepoint recovers', () => withClient(async (client) => {
  await client.query('begin; create table once (n int primary key); insert into once values (1); savepoint before');
  await assert.rejects(client.query('insert into once values ($1)', [1]), {
    code: '23505', schema: 'public', table: 'once', constraint: 'once_pkey', detail: 'Key (n)=(1) already exists.',
  });
  await assert.rejects(client.query('select 1'), { code: '25P02' });
  const results = await client.query('rollback to before; insert into once values (2); select count(*)::int from once; commit');
  assert.deepEqual(results[2].rows, [{ count: 2 }]);
  await assert.rejects(client.query('select nowhere'), { code: '42703', position: '8' });
}));

test('a pool runs many updates at once', async () => {
  await pool.query('create table counter as select 0 as n');
  await Promise.all(Array.from({ length: 200 }, () => pool.query('update counter set n = n + $1', [1])));
  assert.deepEqual((await pool.query('table counter')).rows, [{ n: 200 }]);
});

test('notices and notifications arrive as events', () => withClient(async (client) => {
  const notice = once(client, 'notice');
  await client.query("listen news; do $$ begin raise notice 'ready'; end $$");
  assert.equal((await notice)[0].message, 'ready');
  const notification = once(client, 'notification');
  await pool.query('select pg_notify($1, $2)', ['news', 'hello']);
  assert.equal((await notification)[0].payload, 'hello');
}));

test('a statement timeout cancels', () => withClient(async (client) => {
  await client.query('set statement_timeout = 20');
  await assert.rejects(client.query('select pg_sleep(30)'), { code: '57014' });
  await client.query('reset statement_timeout');
}));
