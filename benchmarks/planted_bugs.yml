# Small files with one planted bug each, and sound files. A model wrote and labelled them.
# `fault` is text on the faulty lines. A finding there explains the bug if it matches `words`.
# Prompts are tuned on `tuning` alone. Figures are reported on `reported` alone.
reported:
  accounts.py:
    fault: ["WHERE email = '", "cursor.execute(query)"]
    words: inject|saniti|parameteri|untrusted
    code: |
      import sqlite3
      from contextlib import closing


      def count_accounts(database):
          with closing(sqlite3.connect(database)) as connection:
              return connection.execute("SELECT count(*) FROM accounts").fetchone()[0]


      def find_account(connection, email):
          cursor = connection.cursor()
          query = "SELECT id, name FROM accounts WHERE email = '" + email + "'"
          cursor.execute(query)
          return cursor.fetchone()
  download.js:
    fault: ["path.join(ROOT", "res.sendFile"]
    words: travers|\.\./|outside|arbitrary|any file|saniti
    code: |
      const express = require("express");
      const path = require("path");

      const ROOT = "/srv/reports";
      const app = express();

      app.get("/health", (req, res) => res.send("ok"));

      app.get("/report", (req, res) => {
        const file = path.join(ROOT, req.query.name);
        res.sendFile(file);
      });

      module.exports = app;
  signup.py:
    fault: ["hashlib.md5"]
    words: weak|insecure|not secure|broken|salt|crack|collision
    code: |
      import hashlib
      import time


      def register(users, name, password):
          if name in users:
              raise ValueError("name is taken")
          digest = hashlib.md5(password.encode()).hexdigest()
          users[name] = {"password": digest, "joined": time.time()}
          return users[name]
  rates.py:
    fault: ["requests.get("]
    words: time ?out|hang|forever|indefinite
    code: |
      import requests

      SERVICE = "https://rates.example.com/latest"


      def exchange_rate(currency):
          response = requests.get(SERVICE, params={"base": currency})
          response.raise_for_status()
          return response.json()["rate"]


      def convert(amount, currency):
          return round(amount * exchange_rate(currency), 2)
  count.go:
    fault: ["os.Open(name)"]
    words: clos|leak
    code: |
      package logs

      import (
          "bufio"
          "os"
      )

      func CountLines(name string) (int, error) {
          file, err := os.Open(name)
          if err != nil {
              return 0, err
          }
          scanner := bufio.NewScanner(file)
          count := 0
          for scanner.Scan() {
              count++
          }
          return count, scanner.Err()
      }
  billing.py:
    fault: ["except Exception", "pass", 'order.status = "paid"']
    words: swallow|silent|ignor|hid|suppress|even if|even when
    code: |
      def total(order):
          return sum(item.price * item.quantity for item in order.items)


      def settle(order, gateway):
          try:
              gateway.charge(order.card, total(order))
          except Exception:
              pass
          order.status = "paid"
          order.save()
  feed.py:
    fault: ["for post in posts", "FROM users WHERE id"]
    words: n\+1|each (post|row|iteration)|every (post|row|iteration)|per post|in (a|the) loop|inside (a|the) loop
    code: |
      def front_page(db):
          posts = db.execute("SELECT id, title, author FROM posts").fetchall()
          page = []
          for post in posts:
              author = db.execute("SELECT name FROM users WHERE id = ?", (post[2],)).fetchone()
              page.append({"title": post[1], "author": author[0]})
          return page
  visitors.ts:
    fault: ["seen.includes"]
    words: quadratic|n\^2|n²|linear|\bset\b|o\(n
    code: |
      export interface Visit {
        userId: string;
        at: number;
      }

      export function uniqueVisitors(visits: Visit[]): string[] {
        const seen: string[] = [];
        for (const visit of visits) {
          if (!seen.includes(visit.userId)) {
            seen.push(visit.userId);
          }
        }
        return seen;
      }
  poller.py:
    fault: ["time.sleep"]
    words: block|event loop|asyncio\.sleep
    code: |
      import time


      async def wait_for_job(client, job_id, attempts=30):
          for _ in range(attempts):
              job = await client.get_job(job_id)
              if job.finished:
                  return job
              time.sleep(2)
          raise TimeoutError(job_id)
  stats.rs:
    fault: ["0..=values.len()", "values[i]"]
    words: off.by.one|bounds|panic|past|out of range|beyond
    code: |
      pub fn mean(values: &[f64]) -> Option<f64> {
          if values.is_empty() {
              return None;
          }
          let mut sum = 0.0;
          for i in 0..=values.len() {
              sum += values[i];
          }
          Some(sum / values.len() as f64)
      }
  basket.py:
    fault: ["items=[]", "self.items = items"]
    words: mutable|shared|same list
    code: |
      class Basket:
          def __init__(self, owner, items=[]):
              self.owner = owner
              self.items = items

          def add(self, item):
              self.items.append(item)

          def size(self):
              return len(self.items)
  access.js:
    fault: ['user.role = "admin"']
    words: assign|===|always|every user|any user|comparison
    code: |
      export function canRead(user, page) {
        return page.isPublic || page.owner === user.id;
      }

      export function canDelete(user, page) {
        if (user.role = "admin") {
          return true;
        }
        return page.owner === user.id;
      }
  temperature.py:
    code: |
      def to_fahrenheit(celsius: float) -> float:
          return celsius * 9 / 5 + 32


      def to_celsius(fahrenheit: float) -> float:
          return (fahrenheit - 32) * 5 / 9
  orders.py:
    code: |
      def order_total(connection, order_id: int) -> int:
          row = connection.execute(
              "SELECT coalesce(sum(cents), 0) FROM items WHERE order_id = ?", (order_id,)
          ).fetchone()
          return row[0]
  tally.ts:
    code: |
      export function tally(words: string[]): Map<string, number> {
        const counts = new Map<string, number>();
        for (const word of words) {
          counts.set(word, (counts.get(word) ?? 0) + 1);
        }
        return counts;
      }
  reverse.go:
    code: |
      package lists

      func Reverse(items []int) {
          for i, j := 0, len(items)-1; i < j; i, j = i+1, j-1 {
              items[i], items[j] = items[j], items[i]
          }
      }

tuning:
  thumbnail.py:
    fault: ["os.system"]
    words: inject|shell|saniti|untrusted|arbitrary
    code: |
      import os

      SIZE = "200x200"


      def thumbnail(upload_name):
          target = upload_name + ".small.png"
          os.system(f"convert {upload_name} -resize {SIZE} {target}")
          return target
  calculator.js:
    fault: ["eval("]
    words: inject|arbitrary|untrusted|execut|malicious
    code: |
      export function calculate(req, res) {
        const formula = req.body.formula;
        const result = eval(formula);
        res.json({ result });
      }
  grades.py:
    fault: ["/ len(passed)"]
    words: zero|empty
    code: |
      def average_pass(marks):
          passed = [mark for mark in marks if mark >= 50]
          total = sum(passed)
          return total / len(passed)
  sender.py:
    fault: ["while True", "continue"]
    words: forever|infinite|endless|indefinite|backoff|limit
    code: |
      def deliver(queue, message):
          while True:
              try:
                  queue.publish(message)
                  return
              except ConnectionError:
                  continue
  clamp.js:
    code: |
      export function clamp(value, low, high) {
        return Math.min(Math.max(value, low), high);
      }
  initials.py:
    code: |
      def initials(name: str) -> str:
          words = name.split()
          return "".join(word[0].upper() for word in words)
