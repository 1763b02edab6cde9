#include "io/pipe_mark.h"

#include <fcntl.h>
#include <sys/stat.h>

// The locked byte's offset, "bnd1" in ASCII. A reader that takes other forms needs another.
enum { MARK_OFFSET = 0x626e6431 };

void pipe_mark_reader(int fd) {
    fcntl(fd, F_SETLK, &(struct flock){.l_type = F_RDLCK, .l_start = MARK_OFFSET, .l_len = 1});
}

bool pipe_has_our_reader(int fd) {
    struct stat status;
    struct flock lock = {.l_type = F_WRLCK, .l_start = MARK_OFFSET, .l_len = 1};
    if (fstat(fd, &status) != 0 || !S_ISFIFO(status.st_mode) || fcntl(fd, F_GETLK, &lock) != 0)
        return false;
    return lock.l_type == F_RDLCK && lock.l_start == MARK_OFFSET && lock.l_len == 1;
}
