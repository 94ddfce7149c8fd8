# mpilab for macOS, or any machine with a container engine:
#   docker build -t mpilab . && docker run --rm -it -v "$PWD:/course" mpilab
FROM debian:12
ENV LANG=C.UTF-8
COPY . /usr/local/src/mpilab
RUN cd /usr/local/src/mpilab && scripts/demo hello && cmake --install build \
    && rm -rf build /var/lib/apt/lists/*
WORKDIR /course
CMD ["bash"]
