# The Tilebout server, built from the top of the repository. docs/containers.md says how to run it.
#   docker build -f cmake/package/container/Dockerfile -t tilebout .

ARG BASE=debian:12-slim

FROM ${BASE} AS build
WORKDIR /source
COPY scripts/packages.sh scripts/
RUN bash -euc 'source scripts/packages.sh && install_packages "${build_packages[@]}" dpkg-dev'
COPY CMakeLists.txt CMakePresets.json ./
COPY cmake cmake
COPY engine engine
COPY proto proto
COPY server server
COPY client client
RUN cmake --preset release -DTILEBOUT_TESTS=OFF \
 && cmake --build --preset release --target tilebout-server \
 && strip -o /tilebout-server build/release/bin/tilebout-server
# The packages of the libraries that it is linked with. dpkg-shlibdeps insists on a control file.
RUN mkdir debian && touch debian/control && dpkg-shlibdeps -T/depends /tilebout-server

FROM ${BASE}
COPY --from=build /depends /tmp/
RUN apt-get update \
 && DEBIAN_FRONTEND=noninteractive apt-get satisfy -y --no-install-recommends \
      "$(sed 's/^shlibs:Depends=//' /tmp/depends)" \
 && rm -rf /tmp/depends /var/lib/apt/lists/* /var/cache/apt/*.bin /var/cache/apt/archives/*.deb \
 && groupadd --gid 2048 tilebout \
 && useradd --uid 2048 --gid 2048 --home-dir /var/lib/tilebout --shell /usr/sbin/nologin tilebout \
 && install -d -o tilebout -g tilebout -m 700 /var/lib/tilebout
COPY --from=build /tilebout-server /usr/bin/
COPY cmake/package/container/health-check /usr/bin/tilebout-health-check

ENV TILEBOUT_LISTEN=0.0.0.0:2048 \
    TILEBOUT_METRICS_LISTEN=127.0.0.1:9048 \
    TILEBOUT_DATABASE=/var/lib/tilebout/tilebout.db
USER 2048:2048
WORKDIR /var/lib/tilebout
VOLUME /var/lib/tilebout
EXPOSE 2048
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s CMD ["tilebout-health-check"]
ENTRYPOINT ["tilebout-server"]
