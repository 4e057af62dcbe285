FROM node:24-bookworm-slim AS build
WORKDIR /source
COPY package.json package-lock.json .npmrc ./
RUN npm ci --ignore-scripts --no-audit --no-fund
COPY . .
# The image holds what the package ships, with the versions in the lock file.
RUN npm pack --loglevel=error \
  && tar -xzf hookwright-*.tgz \
  && cp package-lock.json package/ \
  && cd package \
  && npm pkg delete devDependencies scripts \
  && npm install --ignore-scripts --no-audit --no-fund

FROM node:24-bookworm-slim
# Root owns it, so the server can't change its own code.
COPY --from=build /source/package /opt/hookwright
RUN ln -s /opt/hookwright/cli/bin.js /usr/local/bin/hookwright && install -d -o node -g node /data
ENV HOST=0.0.0.0 PORT=3000 HOOKWRIGHT_DATA_DIR=/data
# Less memory for a role that runs alone. `hookwright start` sets it for its processes.
ENV MALLOC_ARENA_MAX=1
USER node
WORKDIR /data
# Used only without DATABASE_URL, for the private PostgreSQL and the generated key.
VOLUME /data
EXPOSE 3000
HEALTHCHECK --interval=10s --timeout=5s --start-period=60s \
  CMD ["node", "--eval", "fetch(`http://127.0.0.1:${process.env.PORT}/health`).then(({ ok }) => process.exit(ok ? 0 : 1))"]
ENTRYPOINT ["hookwright"]
CMD ["start"]
