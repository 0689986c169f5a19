FROM node:26-bookworm-slim AS build
WORKDIR /app
COPY package.json package-lock.json .npmrc ./
RUN npm ci --include=dev --ignore-scripts
COPY . .
RUN npm run build --ignore-scripts && npm prune --omit=dev --ignore-scripts

FROM node:26-bookworm-slim
WORKDIR /app
COPY --from=build /app/package.json /app/plugins.json /app/LICENSE ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
COPY --from=build /app/docs docs
COPY --from=build /app/examples examples
RUN mkdir /data && chown node:node /data
USER node
ENV NODE_ENV=production PLINTH_HOST=0.0.0.0 PLINTH_DATA=/data PLINTH_WORKER_PORT=4800
VOLUME /data
EXPOSE 4800
HEALTHCHECK --start-period=30s CMD ["node", "-e", "fetch('http://127.0.0.1:4800/healthz').then(({ ok }) => process.exit(ok ? 0 : 1))"]
ENTRYPOINT ["node", "dist/node/plinth.js"]
CMD ["serve"]
