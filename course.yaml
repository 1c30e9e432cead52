title: K-Means and hierarchical clustering
seed: 1

# A graded function that calls one of these scores 0. Other cells may.
forbidden: [scipy.cluster, sklearn.cluster, sklearn.metrics.silhouette_*, fastcluster]
# These only draw or inspect an answer.
allowed:
  - scipy.cluster.hierarchy.dendrogram
  - scipy.cluster.hierarchy.is_*
  - scipy.cluster.hierarchy.num_obs_linkage

limits:
  cell_seconds: 3
  call_seconds: 2
  total_seconds: 120
  memory_mb: 2048

exercises:
  - id: kmeans-assign
    title: Assign points to centroids
    functions: [assign_clusters]
    points: 10
  - id: kmeans-update
    title: Move centroids to their means
    functions: [update_centroids]
    points: 10
  - id: kmeans-lloyd
    title: Lloyd's algorithm
    functions: [kmeans]
    points: 10
  - id: kmeans-plusplus
    title: K-Means++ seeding
    functions: [kmeans_plusplus]
    points: 10
  - id: inertia-elbow
    title: Inertia and the elbow
    functions: [inertia, elbow]
    points: 10
  - id: silhouette
    title: The silhouette score
    functions: [silhouette_score]
    points: 10
  - id: linkage-criteria
    title: Distances between clusters
    functions: [cluster_distance]
    points: 10
  - id: naive-agglomerative
    title: Agglomerative clustering
    functions: [naive_linkage]
    points: 10
  - id: ward-update
    title: Ward's update formula
    functions: [ward_update]
    points: 10
  - id: lance-williams
    title: The Lance-Williams formula
    functions: [lance_williams]
    points: 10
  - id: nn-chain
    title: The nearest-neighbour chain
    functions: [nn_chain]
    points: 10
  - id: mst-linkage
    title: Single linkage by spanning tree
    functions: [mst_linkage]
    points: 10
  - id: generic-linkage
    title: Centroid and median linkage
    functions: [generic_linkage]
    points: 10
  - id: cut-tree
    title: Cutting a dendrogram
    functions: [cut_tree, cut_height]
    points: 10
  - id: divisive
    title: Divisive clustering
    functions: [divisive_clustering]
    points: 10
