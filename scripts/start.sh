# `npm start`: builds, then becomes the server, so that no Node.js stays in memory only to wait for another.
node=$(node scripts/run.js before-start) && exec "$node" dist/hookwright.js start --parent "$PPID"
