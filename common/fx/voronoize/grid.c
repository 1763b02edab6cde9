#include "fx/voronoize/grid.h"

#include "base/memory.h"

// A bin's sides, as shares of the sites' spacing. Narrow bins cost a search nothing; each row costs it a loop.
static const double BIN_WIDTH = 0.5, BIN_HEIGHT = 0.8;

static inline int bin_of(const SiteGrid *grid, Site site) {
    return site_grid_row(grid, site.y) * grid->columns + site_grid_column(grid, site.x);
}

// A counting sort.
static void sort_sites(SiteGrid grid, const Site *sites, int *site_bins) {
    for (int i = 0; i < grid.count; i++) {
        site_bins[i] = bin_of(&grid, sites[i]);
        grid.starts[site_bins[i]]++;
    }
    for (int bin = 0, total = 0; bin <= grid.columns * grid.rows; bin++) {
        total += grid.starts[bin];
        grid.starts[bin] = total;
    }
    for (int i = grid.count - 1; i >= 0; i--)
        grid.sites[--grid.starts[site_bins[i]]] = sites[i];
}

bool site_grid_open(SiteGrid *grid, Size size, const Site *sites, int count, Error *error) {
    double spacing = site_spacing(size, count);
    *grid = (SiteGrid){size, count, (int)ceil(size.width / (BIN_WIDTH * spacing)),
                       (int)ceil(size.height / (BIN_HEIGHT * spacing))};
    grid->columns_a_pixel = (float)grid->columns / (float)size.width;
    grid->rows_a_pixel = (float)grid->rows / (float)size.height;
    int bins = grid->columns * grid->rows;
    grid->starts = memory_zeroed((size_t)bins + 1, sizeof *grid->starts, error);
    grid->sites = memory_array((size_t)count + SITES_SLACK, sizeof *grid->sites, error);
    int *site_bins = memory_array((size_t)count, sizeof *site_bins, error);
    bool ok = grid->starts && grid->sites && site_bins;
    if (ok)
        sort_sites(*grid, sites, site_bins);
    free(site_bins);
    return ok;
}

void site_grid_close(SiteGrid *grid) {
    free(grid->starts);
    free(grid->sites);
}
