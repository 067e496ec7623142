FROM rust:1.95-bookworm AS build
RUN apt-get update && apt-get install --yes --no-install-recommends npm python3
WORKDIR /source
COPY . .
RUN mkdir /opt/quern && tar xzf "$(scripts/archive)" --strip-components 1 -C /opt/quern

FROM debian:bookworm-slim
RUN apt-get update && apt-get install --yes --no-install-recommends ca-certificates \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 1000 quern && install -d -o quern /project
COPY --from=build /opt/quern /opt/quern
ENV PATH=/opt/quern:$PATH
USER quern
WORKDIR /project
RUN quern init .
EXPOSE 8080
ENTRYPOINT ["quern"]
CMD ["serve", "--listen", "0.0.0.0:8080"]
