title: K-Means and hierarchical clustering
seed: 1

# A graded function that calls one of these scores 0. Other cells may.
forbidden: [scipy.cluster, sklearn.cluster, sklearn.metrics.silhouette_*, fastcluster]
# These only draw or inspect an answer.
allowed: [scipy.cluster.hierarchy.dendrogram, scipy.cluster.hierarchy.is_*]

limits:
  cell_seconds: 3
  call_seconds: 2
  total_seconds: 120
  memory_mb: 2048

exercises:
  - {id: kmeans-assign, title: Assign points to centroids, functions: [assign_clusters], points: 10}
  - {id: ward-update, title: Ward's update formula, functions: [ward_update], points: 10}
  - {id: nn-chain, title: The nearest-neighbour chain, functions: [nn_chain], points: 10}
